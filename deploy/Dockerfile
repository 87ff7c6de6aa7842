# Build from the repository's root: docker build --file deploy/Dockerfile --tag sobremesa .
FROM python:3.14-slim AS build
WORKDIR /src
COPY . .
# A container is given its Redis, so the installer of a private one is left out.
# Numba's cache records its sources' times, and image layers keep only whole seconds.
RUN python -m venv /opt/sobremesa \
    && /opt/sobremesa/bin/pip install --no-cache-dir --constraint deploy/requirements.txt . \
    && /opt/sobremesa/bin/pip uninstall --yes py-rattler pip setuptools \
    && find /opt/sobremesa -path '*/site-packages/ai/*.py' -exec touch -d 2020-01-01 {} +

FROM python:3.14-slim
COPY --from=build /opt/sobremesa /opt/sobremesa
# Code compiled for a generic CPU is found in the cache on whichever machine runs the image.
ENV PATH=/opt/sobremesa/bin:$PATH \
    NUMBA_CACHE_DIR=/var/cache/sobremesa \
    NUMBA_CPU_NAME=generic \
    SOBREMESA_HOST=0.0.0.0
RUN useradd --uid 10001 --no-create-home sobremesa \
    && install --directory --owner sobremesa /var/cache/sobremesa
USER 10001
RUN python -c "from ai.warmup import is_warm, warm_up; warm_up(); assert is_warm()"
EXPOSE 8000
ENTRYPOINT ["sobremesa"]
CMD ["serve"]
