workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
    - if: $CI_COMMIT_TAG =~ /^v[0-9]/

default:
  image: python:3.12
  before_script:
    - pip install hatch

stages: [test, release]

test:
  stage: test
  script:
    - hatch run check
    - hatch run test
    - hatch run type-check
    - hatch run docs
  artifacts:
    paths: [site]

diff:
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - |
      if git cat-file -e "$CI_MERGE_REQUEST_DIFF_BASE_SHA:./ontoc.toml"; then
        hatch run diff "git:$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      fi

release:
  stage: release
  rules:
    - if: $CI_COMMIT_TAG
  environment: release
  # Each release is compared with the one before it, so two must not run at once.
  resource_group: release
  id_tokens:
    PYPI_ID_TOKEN: # For trusted publishing.
      aud: pypi
  script:
    - hatch run release --tag "$CI_COMMIT_TAG"
  artifacts:
    paths: [dist]
