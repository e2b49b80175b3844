# A GitLab CI component, which GitLab looks for in this folder. docs/reference/check.md shows its use.
spec:
  inputs:
    image:
      description: An image with a shell and agent2flux, as the Dockerfile builds it.
    job:
      description: The job's name.
      default: flux-check
    stage:
      description: The job's stage.
      default: test
    flags:
      description: More flags for agent2flux check, such as --strict.
      default: ""
---
"$[[ inputs.job ]]":
  stage: $[[ inputs.stage ]]
  image: $[[ inputs.image ]]
  script:
    # The first run writes the report. The second shows the findings in the log, and decides the job.
    - agent2flux check $[[ inputs.flags ]] -o gitlab > gl-code-quality-report.json || true
    - agent2flux check $[[ inputs.flags ]]
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
