ARG BASE=python:3.11-slim
FROM ${BASE}

# aideml asks for torch and some 80 other packages; these are the ones it needs to run.
RUN python3 -m venv /opt/venv \
 && /opt/venv/bin/pip install --no-cache-dir --no-compile \
      black==24.3.0 funcy==2.0 humanize==4.8.0 jsonschema==4.19.2 rich==13.7.0 \
      numpy==1.26.2 pandas==2.1.4 scipy==1.11.4 scikit-learn==1.5.0 \
      openai anthropic backoff coolname dataclasses_json genson igraph omegaconf shutup \
 && /opt/venv/bin/pip install --no-cache-dir --no-deps aideml==0.2.2
ENV PATH=/opt/venv/bin:$PATH AGENT_DIR=/home/agent

# AIDE runs solutions without a __name__, so their main guards would never be true.
RUN file=$(echo /opt/venv/lib/python3*/site-packages/aide/interpreter.py) \
 && sed -i 's/global_scope: dict = {}/global_scope: dict = {"__name__": "__main__"}/' "$file" \
 && grep -q '"__name__": "__main__"' "$file"

COPY . /home/agent
WORKDIR /home
