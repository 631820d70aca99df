services:
  metahub:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      METAHUB_TOKEN: ${METAHUB_TOKEN:-}
    volumes:
      - hub:/data
      - ../examples:/examples:ro
    read_only: true
    tmpfs:
      - /tmp
    restart: unless-stopped

volumes:
  hub:
