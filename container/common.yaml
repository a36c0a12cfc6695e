# What compose.yaml and compose.lan.yaml share.
services:
  service:
    restart: unless-stopped
    security_opt: ["no-new-privileges:true"]
    # By default Docker keeps a log for ever, until the disk is full.
    logging:
      driver: json-file
      options: {max-size: 10m, max-file: "3"}

  parlour:
    extends: service
    build:
      context: ..
      dockerfile: container/Dockerfile
    env_file: .env
    volumes: ["data:/data"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
