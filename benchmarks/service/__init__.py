"""The service under load, on loopback. benchmarks/README.md gives the method."""
