"""The service under load, on loopback. docs/performance.md gives the method and the figures."""
