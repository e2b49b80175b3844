#!/bin/sh
# Deploys through Flux, from a job whose kubectl reaches the cluster:
#
#   sh flux-deploy.sh kustomization/web prod/web="$CI_COMMIT_SHA"
#
# Each MARK=VALUE is committed to the lines whose comment names that mark. The script then waits
# until Flux has applied the commit to each KIND/NAME, and fails if Flux does.
# It pushes with FLUX_PUSH_TOKEN or, without that, with the job's own token.
set -eu

namespace=${FLUX_NAMESPACE:-flux-system}
deadline=$(($(date +%s) + ${FLUX_TIMEOUT_SECONDS:-1500}))
# shellcheck disable=SC2016
credentials='!f() { echo username=gitlab-ci-token; echo "password=${FLUX_PUSH_TOKEN:-$CI_JOB_TOKEN}"; }; f'
[ -z "${CI_SERVER_TLS_CA_FILE:-}" ] || export GIT_SSL_CAINFO="$CI_SERVER_TLS_CA_FILE"

fail() { echo "flux-deploy: $1" >&2; exit 1; }
get() { kubectl get "$1" --namespace="$namespace" --output="jsonpath=$2"; }
ready() { get "$1" "{.status.conditions[?(@.type==\"Ready\")].$2}"; }
pause() { [ "$(date +%s)" -lt "$deadline" ] || fail "gave up waiting for $1"; sleep 2; }

# Has Flux look at an object now, and waits for its answer.
reconcile() {
  kubectl annotate "$1" --namespace="$namespace" --overwrite --field-manager=flux-client-side-apply \
    "reconcile.fluxcd.io/requestedAt=$(date +%s)-${CI_JOB_ID:-$$}" >/dev/null
  until get "$1" '{.metadata.annotations.reconcile\.fluxcd\.io/requestedAt} {.status.lastHandledReconcileAt}' |
    grep -q '^\(.*\) \1$'; do pause "$1"; done
  [ "$(get "$1" '{.spec.suspend}')" != true ] || fail "$1 is suspended"
  case $(ready "$1" status)/$(ready "$1" reason) in
    False/DependencyNotReady) echo "$1: $(ready "$1" message)" ;;
    False/*) fail "$1: $(ready "$1" message)" ;;
  esac
}

# Succeeds if an object is ready at the commit, or at a later one.
has_commit() {
  revision=$(get "$1" '{.status.artifact.revision}{.status.lastAppliedRevision}')
  git fetch --quiet origin
  [ "$(ready "$1" status)" = True ] && git merge-base --is-ancestor HEAD "${revision##*:}" 2>/dev/null
}

await() {
  reconcile "$1"
  until has_commit "$1"; do pause "$1"; reconcile "$1"; done
}

write() {
  comment=" # set by CI: ${1%%=*}"
  value=$(printf '%s' "${1#*=}" | sed -e "s/'/''/g" -e 's/[\\|&]/\\&/g')
  [ -n "$value" ] || fail "the value of ${1%%=*} is empty"
  files=$(git grep -l -e "$comment\$") || fail "no line of the branch ends in$comment"
  echo "$files" | while read -r file; do
    sed -i "s|^\( *\(- \)*\([^ ]*: \)\{0,1\}\).*$comment\$|\1'$value'$comment|" "$file"
  done
}

for tool in git kubectl; do command -v "$tool" >/dev/null || fail "this job's image needs $tool"; done
kubectl get kustomizations --namespace="$namespace" >/dev/null || fail "this job cannot reach Flux in $namespace"
# Just after the merge, Flux may not have created it yet.
until source=$(get "$1" '{.spec.sourceRef.name}'); do pause "$1"; done
branch=$(get "gitrepository/$source" '{.spec.ref.branch}')

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone --quiet --depth=1 --branch="$branch" --config "credential.helper=$credentials" "$CI_PROJECT_URL.git" "$work"
cd "$work"

# Another job may push first, so each try starts from the newest commit.
for try in 1 2 3 4 5 6 7 8 last; do
  for argument; do case $argument in *=*) write "$argument" ;; esac; done
  git diff --quiet && break
  git -c "user.name=${GITLAB_USER_NAME:-GitLab CI}" -c "user.email=${GITLAB_USER_EMAIL:-ci@localhost}" \
    commit --quiet --all --message="Deploy ${CI_COMMIT_SHORT_SHA:-} with ${CI_JOB_NAME:-CI} [skip ci]"
  git push --quiet origin "HEAD:$branch" && break
  [ "$try" != last ] || fail "cannot push to $branch: let the job's token push, or set FLUX_PUSH_TOKEN"
  sleep 1
  git fetch --quiet origin
  git reset --quiet --hard "origin/$branch"
done

await "gitrepository/$source"
for argument; do
  case $argument in
    *=*) ;;
    kustomization/*) await "$argument" ;;
    helmrelease/*) reconcile "helmchart/$namespace-${argument#*/}"; reconcile "$argument" ;;
  esac
done
echo "Flux has applied $(git rev-parse --short HEAD)."
