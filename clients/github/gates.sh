#!/usr/bin/env bash
# The step of action.yml that runs the gates. Each runs whatever the others find, and the worst exit code is the step's.
set -euo pipefail

refuse() {
  echo "::error::$1"
  exit 2
}

# The first push of a branch has no commit before it, and a run by hand has no push.
[[ $BASE =~ ^0*$ ]] && BASE=origin/$DEFAULT_BRANCH
read -ra chosen <<<"${GATES//[,$'\n']/ }"
[ ${#chosen[@]} -gt 0 ] || refuse 'gates is empty'
for gate in "${chosen[@]}"; do
  [[ $gate =~ ^(diff|check|audit)$ ]] || refuse 'gates may name only diff, check and audit'
done
options=("--root=$ROOT" "--base=$BASE")
case $STRICT in
  true) options+=(--strict) ;;
  false) ;;
  *) refuse 'strict must be true or false' ;;
esac

# Reports quote the repository, whose text the runner must not take for commands.
token=$(node -p 'crypto.randomUUID()')
echo "::stop-commands::$token"
trap 'echo "::$token::"' EXIT

sarif=$(mktemp -d "$RUNNER_TEMP/knockon-sarif.XXXXXX")
worst=0
whole=true
for gate in "${chosen[@]}"; do
  code=0
  # A step's summary may have 1 MiB.
  knockon "$gate" "${options[@]}" --format markdown --limit 200 | tee -a "$GITHUB_STEP_SUMMARY" || code=$?
  [ "$code" -le "$worst" ] || worst=$code
  # The audit has the broken sites too, and each would be two alerts.
  [[ $gate == diff && " ${chosen[*]} " == *' audit '* ]] && continue
  knockon "$gate" "${options[@]}" --format sarif >"$sarif/$gate.sarif" 2>/dev/null || [ -s "$sarif/$gate.sarif" ] || whole=false
done

echo "base=$BASE" >>"$GITHUB_OUTPUT"
if $whole; then echo "sarif=$sarif" >>"$GITHUB_OUTPUT"; fi
exit "$worst"
