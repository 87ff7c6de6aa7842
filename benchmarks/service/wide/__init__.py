"""Times every operation, on a small service and on a large one."""
