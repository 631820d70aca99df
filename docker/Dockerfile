# Build from the project's root: docker build -f docker/Dockerfile -t metahub .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY hub hub
COPY ingest ingest
COPY metahub metahub
COPY ontology ontology
COPY queries queries
RUN python -m venv /opt/metahub && /opt/metahub/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/metahub /opt/metahub
RUN useradd --create-home --uid 10001 metahub && install -d -o metahub -g metahub /data
ENV PATH=/opt/metahub/bin:$PATH METAHUB_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["metahub"]
CMD ["serve", "--create", "--show-paths", "--host", "0.0.0.0", "--port", "8000", "--public-url", "http://localhost:8000"]
