# Built from the top of the checkout: docker build -f container/Dockerfile -t parlour .

# Any Debian-like image with Python 3.11 or later, and its venv module, will do.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
WORKDIR /source
# Dockerfile.dockerignore says what this copies.
COPY . .
RUN python3 -m venv /opt/parlour \
    && /opt/parlour/bin/pip install --no-cache-dir --constraint requirements.txt '.[postgres]' \
    && /opt/parlour/bin/pip uninstall --yes pip setuptools \
    && install -m 755 container/bin/* /opt/parlour/bin/

FROM ${BASE}
COPY --from=build /opt/parlour /opt/parlour
# A new volume takes its owner from the folder that it covers. The number must never change,
# because it is on the files of everyone's existing volume.
RUN groupadd --gid 10001 parlour \
    && useradd --uid 10001 --gid 10001 --no-log-init --home-dir /data parlour \
    && install -d -m 700 -o parlour -g parlour /data
USER 10001:10001
VOLUME /data

# When PORT is set, gunicorn listens there on every IPv4 address.
ENV PATH=/opt/parlour/bin:$PATH PARLOUR_DATA_DIR=/data PORT=8000
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["healthcheck"]

# With no shell in between, gunicorn itself gets the signal to stop. It then has 8 seconds to finish
# its answers, since Docker kills it after 10. Workers show that they are alive by touching a file,
# which is kept in memory so that a busy disk cannot make them look dead.
CMD ["gunicorn", "--config", "python:app.gunicorn_conf", "--graceful-timeout", "8", \
    "--worker-tmp-dir", "/dev/shm", "app.wsgi:app"]
