FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/kitbash
RUN /opt/kitbash/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 kitbash && install -d -o kitbash -m 700 /data
COPY --from=build /opt/kitbash /opt/kitbash
ENV PATH=/opt/kitbash/bin:$PATH
ENV PYTHONUNBUFFERED=1
ENV DATABASE_URL=sqlite:////data/kitbash.db
ENV KITBASH_HEALTH_FILE=/tmp/kitbash-health
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["kitbash", "health"]
CMD ["kitbash", "run"]
