# Built from the repository's root. `--target baselines` adds torch, for the gpu and revising workers.
FROM python:3.12-slim AS site
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 YAKUGO_HOME=/var/lib/yakugo
RUN useradd --system --create-home --home-dir /var/lib/yakugo yakugo
RUN --mount=target=/source \
    pip install --constraint /source/requirements.txt /source
USER yakugo
WORKDIR /var/lib/yakugo
EXPOSE 8000
CMD ["yakugo", "serve", "--host", "0.0.0.0"]

FROM site AS baselines
USER root
RUN --mount=target=/source \
    pip install --constraint /source/requirements.txt "/source[baselines]"
USER yakugo
CMD ["yakugo", "worker", "--queue", "gpu"]

# The last stage is the default one.
FROM site
