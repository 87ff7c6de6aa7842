"""The operator's keys, audit entries and metadata."""
