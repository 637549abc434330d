# Any Debian or Ubuntu image. uv uses its Python if that is the one in .python-version, and downloads it otherwise.
ARG BASE_IMAGE=debian:trixie-slim
FROM ${BASE_IMAGE}

ENV UV_PYTHON_INSTALL_DIR=/opt/python UV_NO_CACHE=1
WORKDIR /opt/source
COPY scripts scripts
RUN scripts/install-system-packages ca-certificates make python3-venv && rm -rf /var/lib/apt/lists/*

# The dependencies have a layer of their own, so that a change to the source does not download them again.
ARG UV_TORCH_BACKEND
COPY .python-version constraints.txt Makefile pyproject.toml ./
RUN make setup VENV=/opt/traffic-rl PACKAGE='--requirements pyproject.toml --extra tensorboard'

# Compose runs the image under the host user's id, so the writable directories are open to any id.
COPY . .
RUN .uv/bin/uv pip install --python /opt/traffic-rl --no-deps . \
 && install -d -m 1777 /home/traffic /token /work /work/results

ENV PATH=/opt/traffic-rl/bin:$PATH HOME=/home/traffic USER=traffic RAY_USAGE_STATS_ENABLED=0
USER 1000:1000
WORKDIR /work
CMD ["traffic-rl", "--help"]
