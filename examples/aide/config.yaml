start: start.sh
kwargs_type: omegaconf
kwargs:
  agent.steps: 50
  agent.search.max_debug_depth: 20
  exec.timeout: 3600
  agent.code.model: your-model
  agent.feedback.model: your-model
env_vars:
  TIME_LIMIT_SECS: 10800
  OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
  OPENAI_BASE_URL: ${{ secrets.OPENAI_BASE_URL }}
