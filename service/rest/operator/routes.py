"""All of the operator's routes."""

from fastapi import APIRouter

from service.model.catalogue import Catalogue
from service.rest.inputs import InputReader
from service.rest.operator import (
    archive,
    audit,
    pauses,
    players,
    reports,
    seasons,
    tables,
    tournaments,
)
from service.rest.operator.access import PREFIX


def router_for(inputs: InputReader, catalogue: Catalogue) -> APIRouter:
    router = APIRouter(prefix=PREFIX, tags=["Operator"])
    router.include_router(tables.router_for(inputs, catalogue))
    router.include_router(tournaments.router_for(inputs, catalogue))
    for module in (pauses, players, reports, seasons, archive, audit):
        router.include_router(module.router_for(inputs))
    return router
