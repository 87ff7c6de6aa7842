from tests.support.quiet_service import deployment, quiet

__all__ = ["deployment", "quiet"]
