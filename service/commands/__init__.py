"""One module a command. Each imports its machinery when it runs, so the others start fast."""
