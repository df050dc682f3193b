#!/usr/bin/env bash
# The step of action.yml, which sets the variables.
set -uo pipefail

MARKER="<!-- diagrams-keeper $(git rev-parse --show-prefix | git hash-object --stdin) -->"
diagrams=(node "$GITHUB_ACTION_PATH/../../../dist/main.cjs")
[ -z "$COMMAND" ] || read -ra diagrams <<<"$COMMAND"
read -ra check <<<"check ${ARGS//$'\n'/ }"

# Only history shows renames, and where the change began. If a fetch fails, the check says what it lacks.
[ "$(git rev-parse --is-shallow-repository)" != true ] || git fetch --quiet --no-tags --unshallow origin "$(git rev-parse HEAD)"
if [ -z "$SINCE" ] && [ -n "${GITHUB_BASE_REF:-}" ]; then
  SINCE="origin/$GITHUB_BASE_REF"
  git rev-parse --quiet --verify "$SINCE" >/dev/null ||
    git fetch --quiet --no-tags origin "+refs/heads/$GITHUB_BASE_REF:refs/remotes/$SINCE"
fi
[ -z "$SINCE" ] || check+=(--since "$SINCE")

"${diagrams[@]}" "${check[@]}" --format github
status=$?
# Findings exit with 1. Anything higher left nothing to report.
[ "$status" -le 1 ] || exit "$status"

summary="$("${diagrams[@]}" "${check[@]}" --format markdown)"
printf '%s\n' "$summary" >>"$GITHUB_STEP_SUMMARY"
[ -z "$SARIF_FILE" ] || "${diagrams[@]}" "${check[@]}" --format sarif >"$SARIF_FILE"

# A pull request that breaks and changes no diagram gets no comment, unless an earlier one must be put right.
has_news() { [ "$status" != 0 ] || grep -qE '^(## (This change breaks [0-9]|Drift)|### )' <<<"$summary"; }

comment() {
  local issues="repos/$GITHUB_REPOSITORY/issues" ids
  ids="$(gh api --paginate "$issues/$PULL_REQUEST/comments" --jq ".[] | select(.body | startswith(\"$MARKER\")) | .id")" || return
  if [ -n "$ids" ]; then
    gh api --silent --method PATCH "$issues/comments/${ids%%$'\n'*}" --field body=@-
  elif has_news; then
    gh api --silent --method POST "$issues/$PULL_REQUEST/comments" --field body=@-
  fi <<<"$MARKER"$'\n'"$summary"
}
if [ -n "$PULL_REQUEST" ] && [ -n "$summary" ]; then
  comment || echo "::warning::The comment was not posted. It needs pull-requests: write, which a fork's pull request does not get."
fi
exit "$status"
