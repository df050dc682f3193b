services:
  caddy:
    image: caddy:2
    ports: ["80:80", "443:443"]
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?such as https://diagrams.example.com}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

  diagrams:
    build: { context: ../.., dockerfile: examples/team-server/Dockerfile }
    init: true
    environment:
      OAUTH_ISSUER: ${PUBLIC_URL}/auth/realms/diagrams
      OAUTH_JWKS_URL: http://keycloak:8080/auth/realms/diagrams/protocol/openid-connect/certs
      OAUTH_VIEWER_CLIENT_ID: diagrams-page
      MCP_RESOURCE_URI: ${PUBLIC_URL}/mcp
    volumes:
      - ${PROJECT_DIR:?a checkout that the user with id 1000 can write}:/project
    restart: unless-stopped

  keycloak:
    image: keycloak/keycloak:26.4
    command: start --import-realm
    environment:
      PUBLIC_URL: ${PUBLIC_URL}
      KC_HOSTNAME: ${PUBLIC_URL}/auth
      KC_HTTP_RELATIVE_PATH: /auth
      KC_HTTP_ENABLED: "true"
      KC_PROXY_HEADERS: xforwarded
      KC_DB: postgres
      KC_DB_URL_HOST: database
      KC_DB_USERNAME: keycloak
      KC_DB_PASSWORD: ${DATABASE_PASSWORD:?any long random text}
      KC_BOOTSTRAP_ADMIN_USERNAME: admin
      KC_BOOTSTRAP_ADMIN_PASSWORD: ${ADMIN_PASSWORD:?for the issuer's console}
    volumes:
      - ./realm.json:/opt/keycloak/data/import/diagrams-realm.json:ro
    depends_on: [database]
    restart: unless-stopped

  # The issuer keeps its users and its signing key here, so tokens outlive a restart.
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: keycloak
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - issuer:/var/lib/postgresql/data
    restart: unless-stopped

volumes:
  certificates:
  issuer:
