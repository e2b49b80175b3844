workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_TAG

stages: [test, release]

variables:
  # GitLab caches only what is inside the checkout. The modules stay outside, where gofmt does not see them.
  GOCACHE: $CI_PROJECT_DIR/.tools/go-build

default:
  image: golang:1.26
  interruptible: true
  cache:
    key: $CI_JOB_NAME
    paths: [.tools/]

lint:
  script: make lint

test:
  script: make test

# micromamba installs the Kubernetes programs and goreleaser, and here also the toolchain.
.conda:
  image: mambaorg/micromamba:2
  timeout: 90m
  before_script:
    - micromamba create --yes --prefix /tmp/toolchain --override-channels --channel conda-forge 'go-nocgo=1.26' git make
    - export PATH="/tmp/toolchain/bin:$PATH"
    # The image's user does not own the checkout.
    - git config --global --add safe.directory "$CI_PROJECT_DIR"

e2e:
  extends: .conda
  script: make e2e

dist:
  extends: .conda
  stage: release
  rules:
    - if: $CI_COMMIT_TAG
  script: make dist VERSION="$CI_COMMIT_TAG"
  artifacts:
    paths: [dist/]
    expire_in: never

image-for-ci:
  stage: release
  rules:
    - if: $CI_COMMIT_TAG
  image: docker:28
  services: ["docker:28-dind"]
  variables:
    DOCKER_TLS_CERTDIR: /certs
  cache: []
  script:
    - echo "$CI_REGISTRY_PASSWORD" | docker login --username "$CI_REGISTRY_USER" --password-stdin "$CI_REGISTRY"
    - docker build --build-arg VERSION="$CI_COMMIT_TAG" --tag "$CI_REGISTRY_IMAGE:$CI_COMMIT_TAG" .
    - docker push "$CI_REGISTRY_IMAGE:$CI_COMMIT_TAG"
