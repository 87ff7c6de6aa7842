"""The breaks of the frozen release that were made on purpose. Any other fails its test."""

# Each break as its test prints it, and the words by which a row of CHANGELOG.md names it.
ACCEPTED_BREAKS = {
    "operatorEndTable: may now answer 204": "answers 204, and no longer 503",
    "operatorReindex: POST /v1/operator/reindex was removed": "`POST /v1/operator/reindex`",
    "settings.SOBREMESA_FINISHED_TABLE_DAYS: the default 30 became None": (
        "`SOBREMESA_FINISHED_TABLE_DAYS`"
    ),
}


def unaccepted(breaks):
    return [found for found in breaks if found not in ACCEPTED_BREAKS]
