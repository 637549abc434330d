# Start this through docker/compose, which passes on your user id. See docs/cluster.md.
name: traffic-rl

x-container: &container
  image: traffic-rl
  pull_policy: never
  user: ${USER_ID:-1000}:${GROUP_ID:-1000}
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *container
  networks: [ray]
  shm_size: 1gb
  environment: {RAY_AUTH_TOKEN_PATH: /token/ray, PYTHONPATH: /work/code}

x-health: &health
  test: [CMD, python, -m, traffic_rl.training.node, health, "head:6379"]
  interval: 15s
  timeout: 30s
  start_period: 60s

x-job: &job
  <<: *node
  profiles: [jobs]
  labels: {traffic-rl.job: "true"}
  volumes:
    - token:/token:ro
    - ../results:/work/results
    - ../experiments:/work/experiments:ro
    - ${SCENARIO_FOLDER:-../scenarios}:/work/scenario:ro
    - ${CODE_DIRECTORY:-../examples}:/work/code:ro
  depends_on:
    worker: {condition: service_healthy}

services:
  # The only service that builds: several that build one tag collide in the containerd image store.
  image:
    <<: *container
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args: [BASE_IMAGE, UV_TORCH_BACKEND]
    command: ["true"]
    network_mode: none

  head:
    <<: *node
    # Its first start writes a random token to the volume.
    command: [python, -m, traffic_rl.training.node, head, "head:6379", --cpus, "0"]
    volumes: ["token:/token"]
    healthcheck: *health
    depends_on: &after_build
      image: {condition: service_completed_successfully}

  worker:
    <<: *node
    command: [python, -m, traffic_rl.training.node, worker, "head:6379", --cpus, "1"]
    volumes: ["token:/token:ro"]
    healthcheck: *health
    restart: on-failure
    deploy:
      replicas: ${WORKERS:-2}
    depends_on:
      head: {condition: service_healthy}

  run:
    <<: *job
    entrypoint: [traffic-rl, run, --address, "head:6379"]
    command: [cologne8]

  evaluate:
    <<: *job
    entrypoint: [traffic-rl, evaluate, --address, "head:6379"]
    command: [cologne8]

  tune:
    <<: *job
    entrypoint: [traffic-rl, tune, --address, "head:6379"]
    command: [experiments/quick.yaml]

  tensorboard:
    <<: *container
    command: [tensorboard, --logdir, results, --host, 0.0.0.0, --port, "6006", --load_fast, "false"]
    volumes: ["../results:/work/results:ro"]
    ports: ["127.0.0.1:6006:6006"]
    depends_on: *after_build
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:6006')"]

networks:
  ray:
    # No route leads out of it, and no port into it.
    internal: true

volumes:
  token:
