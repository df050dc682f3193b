# Build from the repository's root: docker build -f examples/team-server/Dockerfile .
FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm pack --pack-destination /tmp

FROM node:22-slim
RUN apt-get update && apt-get install -y --no-install-recommends git && rm -rf /var/lib/apt/lists/*
COPY --from=build /tmp/diagrams-keeper-*.tgz /tmp/
RUN npm install --global --ignore-scripts /tmp/diagrams-keeper-*.tgz && rm /tmp/*.tgz
USER node
ENV PROJECT_ROOT=/project MCP_LISTEN_ADDR=0.0.0.0:3011
EXPOSE 3011
CMD ["diagrams", "serve"]
