"""The browser client: the files in static/, which use only the public GraphQL API."""

from service.web.files import WEB_PATHS, web_app

__all__ = ["WEB_PATHS", "web_app"]
