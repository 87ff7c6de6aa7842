"""Los Chinos."""
