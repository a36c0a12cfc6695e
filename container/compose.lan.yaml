# Parlour on a home network, with plain http and no proxy. See docs/deployment.md.
name: parlour

services:
  parlour:
    extends: {file: common.yaml, service: parlour}
    # IPv4 alone: a home's IPv6 addresses can be reached from the internet. Naming the machine's own
    # address instead would keep Parlour from starting whenever Docker is up before the network.
    ports: ["0.0.0.0:8021:8000"]
    environment:
      # The machine may have a public IPv4 address too.
      PARLOUR_LAN_ONLY: ${PARLOUR_LAN_ONLY:-1}
      # Parlour can see only the container's own address, which no phone can reach.
      PARLOUR_PUBLIC_URL: ${PARLOUR_PUBLIC_URL:?put this machine's address in .env, as PARLOUR_PUBLIC_URL=http://192.168.1.20:8021}

volumes:
  data:
