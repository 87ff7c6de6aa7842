"""The connection, the listener, scripts and the codec. Nothing here knows a capability."""
