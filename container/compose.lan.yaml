# Parlour on a home network, with plain http and no proxy. See docs/deployment.md.
name: parlour

services:
  parlour:
    extends: {file: common.yaml, service: parlour}
    ports: ["8021:8000"]
    environment:
      # Parlour can see only the container's own address, which no phone can reach.
      PARLOUR_PUBLIC_URL: ${PARLOUR_PUBLIC_URL:?put this machine's address in .env, as PARLOUR_PUBLIC_URL=http://192.168.1.20:8021}

volumes:
  data:
