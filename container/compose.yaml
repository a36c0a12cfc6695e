# Parlour on the internet, behind Caddy with https. See docs/deployment.md.
name: parlour

services:
  parlour:
    extends: {file: common.yaml, service: parlour}
    # Publish no port here. Parlour believes the X-Forwarded headers of whoever can reach it.
    environment:
      PARLOUR_PROXIES: "1"
      PARLOUR_TRUSTED_HOSTS: ${PARLOUR_HOST:?put your host name in .env, as PARLOUR_HOST=games.example.org}

  caddy:
    extends: {file: common.yaml, service: service}
    image: caddy:2.11
    environment:
      PARLOUR_HOST: ${PARLOUR_HOST}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z # z lets it be read under SELinux
      # Without this, each new container would ask for a new certificate, and soon be refused.
      - certificates:/data

volumes:
  data:
  certificates:
