#!/usr/bin/env bash
# Runs AIDE on /home/data. Arguments are AIDE's own settings, as k=v.
set -uo pipefail
export PATH=/opt/venv/bin:$PATH
mkdir -p /home/logs /home/submission

# aideml 0.2.2 ignores OPENAI_BASE_URL for these names and sends the key to their vendor.
if [[ -n ${OPENAI_BASE_URL:-} ]]; then
  code=o4-mini feedback=gpt-4.1-mini # AIDE's defaults
  for arg; do
    case $arg in
      agent.code.model=*) code=${arg#*=} ;;
      agent.feedback.model=*) feedback=${arg#*=} ;;
    esac
  done
  for model in "$code" "$feedback"; do
    if [[ $model =~ ^(gpt-|o[0-9]-|codex-mini-latest$|claude-|gemini-) ]]; then
      echo "start.sh: AIDE would ignore OPENAI_BASE_URL for '$model'; serve it under another name" >&2
      exit 2
    fi
  done
fi

timeout --kill-after=10 "${TIME_LIMIT_SECS:-10800}" \
  aide data_dir=/home/data desc_file=/home/instructions.txt log_dir=/home/logs \
  workspace_dir="$(mktemp -d)" exp_name=run generate_report=false "$@" 2>&1 | tee /home/logs/aide.log
status=${PIPESTATUS[0]}

# AIDE saves its best solution after every step, so one may be there after a timeout too.
best=$(ls -t /home/logs/*/best_solution.py 2>/dev/null | head -n 1)
if [[ -z $best ]]; then
  echo "start.sh: AIDE left no solution (exit status $status)" >&2
  exit $((status ? status : 1))
fi
cp "$best" /home/submission/submission.py || exit
exit $((status == 124 ? 0 : status))
