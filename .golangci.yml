version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gochecknoglobals
    - gochecknoinits
    - gocognit
    - gocritic
    - importas
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    depguard:
      # Each layer names the internal packages that it may import, so imports point one way.
      rules:
        base:
          list-mode: lax
          files:
            - "**/internal/base/**"
            - "**/internal/yaml/**"
            - "**/internal/repository/web/**"
            - "!$test"
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base
            - gitlab.com/agent2flux/agent2flux/internal/yaml
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/reference/architecture.md}
        facts:
          list-mode: lax
          files:
            - "**/internal/kube/**"
            - "**/internal/secret/**"
            - "**/internal/runbook/**"
            - "**/internal/repository/mention/**"
            - "**/internal/repository/pipeline/**"
            - "**/pkg/change/**"
            - "**/pkg/finding/**"
            - "**/pkg/gitlabagent/**"
            - "**/pkg/layout/**"
            - "**/pkg/manifest/**"
            - "!$test"
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/kube
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/runbook
            - gitlab.com/agent2flux/agent2flux/internal/repository/pipeline
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/reference/architecture.md}
        access:
          list-mode: lax
          files:
            - "**/internal/repository/git/**"
            - "**/internal/repository/gitlab/**"
            - "**/internal/repository/workspace/**"
            - "!$test"
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/repository/git$
            - gitlab.com/agent2flux/agent2flux/internal/repository/gitlab$
            - gitlab.com/agent2flux/agent2flux/internal/repository/web
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/reference/architecture.md}
        flux:
          list-mode: lax
          files:
            - "**/internal/flux/**"
            - "**/internal/helm/**"
            - "**/pkg/fluxgen/**"
            - "!**/internal/flux/tidy/**"
            - "!$test"
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/kube
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/runbook
            - gitlab.com/agent2flux/agent2flux/internal/flux/api
            - gitlab.com/agent2flux/agent2flux/internal/flux/build
            - gitlab.com/agent2flux/agent2flux/internal/flux/hazard
            - gitlab.com/agent2flux/agent2flux/internal/flux/lint
            - gitlab.com/agent2flux/agent2flux/internal/flux/marker
            - gitlab.com/agent2flux/agent2flux/internal/flux/repo
            - gitlab.com/agent2flux/agent2flux/internal/flux/write
            - gitlab.com/agent2flux/agent2flux/internal/helm
            - gitlab.com/agent2flux/agent2flux/internal/repository/git$
            - gitlab.com/agent2flux/agent2flux/internal/repository/workspace
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/reference/architecture.md}
        origins:
          list-mode: lax
          files:
            - "**/internal/origin/**"
            - "!$test"
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/kube
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/runbook
            - gitlab.com/agent2flux/agent2flux/internal/flux/api
            - gitlab.com/agent2flux/agent2flux/internal/flux/build
            - gitlab.com/agent2flux/agent2flux/internal/flux/hazard
            - gitlab.com/agent2flux/agent2flux/internal/flux/lint
            - gitlab.com/agent2flux/agent2flux/internal/flux/marker
            - gitlab.com/agent2flux/agent2flux/internal/flux/repo
            - gitlab.com/agent2flux/agent2flux/internal/flux/write
            - gitlab.com/agent2flux/agent2flux/internal/helm
            - gitlab.com/agent2flux/agent2flux/internal/repository/git$
            - gitlab.com/agent2flux/agent2flux/internal/repository/workspace
            - gitlab.com/agent2flux/agent2flux/internal/repository/pipeline
            - gitlab.com/agent2flux/agent2flux/internal/origin
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/reference/architecture.md}
        proof:
          list-mode: lax
          files:
            - "**/internal/proof/**"
            - "!$test"
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/kube
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/runbook
            - gitlab.com/agent2flux/agent2flux/internal/flux/api
            - gitlab.com/agent2flux/agent2flux/internal/flux/build
            - gitlab.com/agent2flux/agent2flux/internal/flux/hazard
            - gitlab.com/agent2flux/agent2flux/internal/flux/lint
            - gitlab.com/agent2flux/agent2flux/internal/proof
            - gitlab.com/agent2flux/agent2flux/internal/flux/marker
            - gitlab.com/agent2flux/agent2flux/internal/flux/repo
            - gitlab.com/agent2flux/agent2flux/internal/flux/write
            - gitlab.com/agent2flux/agent2flux/internal/helm
            - gitlab.com/agent2flux/agent2flux/internal/repository/git$
            - gitlab.com/agent2flux/agent2flux/internal/repository/workspace
            - gitlab.com/agent2flux/agent2flux/internal/origin$
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: the proof never sees a plan}
            - {pkg: gitlab.com/agent2flux/agent2flux/pkg/fluxgen, desc: the proof never sees a plan}
            - {pkg: gitlab.com/agent2flux/agent2flux/pkg/layout, desc: the proof never sees a plan}
        outcomes:
          list-mode: lax
          files:
            - "**/internal/outcome/**"
            - "**/internal/report/**"
            - "!$test"
          allow:
            - gitlab.com/agent2flux/agent2flux/internal/base
            - gitlab.com/agent2flux/agent2flux/internal/yaml
            - gitlab.com/agent2flux/agent2flux/internal/kube
            - gitlab.com/agent2flux/agent2flux/internal/secret
            - gitlab.com/agent2flux/agent2flux/internal/runbook
            - gitlab.com/agent2flux/agent2flux/internal/flux/api
            - gitlab.com/agent2flux/agent2flux/internal/flux/build
            - gitlab.com/agent2flux/agent2flux/internal/flux/hazard
            - gitlab.com/agent2flux/agent2flux/internal/flux/lint
            - gitlab.com/agent2flux/agent2flux/internal/flux/marker
            - gitlab.com/agent2flux/agent2flux/internal/flux/repo
            - gitlab.com/agent2flux/agent2flux/internal/flux/write
            - gitlab.com/agent2flux/agent2flux/internal/helm
            - gitlab.com/agent2flux/agent2flux/internal/repository/git$
            - gitlab.com/agent2flux/agent2flux/internal/repository/workspace
            - gitlab.com/agent2flux/agent2flux/internal/proof
            - gitlab.com/agent2flux/agent2flux/internal/outcome
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal, desc: see the layers in docs/reference/architecture.md}
        engines:
          files:
            - "**/internal/migration/**"
            - "**/internal/cutover/**"
            - "**/internal/flux/tidy/**"
            - "!$test"
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: an engine lies below the commands}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: an engine lies below the commands}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/report, desc: an engine lies below the commands}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/repository/deliver, desc: an engine lies below the commands}
        migration:
          files:
            - "**/internal/migration/**"
            - "!$test"
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cutover, desc: a cutover builds on a migration}
        commands:
          files:
            - "**/internal/command/**"
            - "!**/internal/command/check/checktest/**"
            - "!$test"
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: a command returns an outcome and writes nothing}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/report, desc: a command returns an outcome and writes nothing}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/repository/deliver, desc: a command returns an outcome and writes nothing}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: no command imports another; put what they share in an engine}
        delivery:
          files:
            - "**/internal/repository/deliver/**"
            - "!$test"
          deny:
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/cli, desc: delivery serves every command}
            - {pkg: gitlab.com/agent2flux/agent2flux/internal/command, desc: delivery serves every command}
        go-gitlab:
          files: ["$all", "!**/internal/repository/gitlab/**", "!$test"]
          deny:
            - {pkg: github.com/xanzy/go-gitlab, desc: only internal/repository/gitlab speaks to the API}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^finding\.Finding\.(Message|Fix)$
          msg: a finding's wording decides nothing; use its Code, Subject, Check or Remedy
    gocognit:
      min-complexity: 30
    importas:
      no-unaliased: true
      alias:
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/flux/api, alias: fluxapi}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/flux/repo, alias: fluxrepo}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/kube/client, alias: kubeclient}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/origin/argocd/api, alias: argoapi}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/origin/argocd/render, alias: argorender}
        - {pkg: gitlab.com/agent2flux/agent2flux/internal/yaml/edit, alias: yamledit}
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      # Tests feed misspelt keys to the parser on purpose.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A table of cases reads best with one case to a line.
      - {path: '(_test\.go|test/[^/]+\.go|^e2e/)', linters: [lll]}
      - {path: '(_test\.go|test/[^/]+\.go|^e2e/|^internal/report/|^pkg/finding/)', linters: [forbidigo]}
      # Scenarios are written with the few words of these packages.
      - {path: _test\.go, text: "dot.imports", linters: [revive, staticcheck]}

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
