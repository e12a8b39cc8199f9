FROM python:3.11-slim-bookworm

# bubblewrap is the software team's sandbox.
RUN apt-get update && apt-get install -y --no-install-recommends bubblewrap && rm -rf /var/lib/apt/lists/*

# On Linux, pip takes PyTorch's CUDA build, of several GB, unless this names an index of its CPU build.
ARG TORCH_INDEX=""
COPY constraints.txt /src/
RUN pip install --no-cache-dir -c /src/constraints.txt ${TORCH_INDEX:+--extra-index-url "$TORCH_INDEX"} torch
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src && rm -rf /src

RUN useradd --create-home copydesk && install -d -o copydesk /data/home /data/files /data/models /data/vectors
USER copydesk
ENV COPYDESK_HOME=/data/home HF_HOME=/data/models
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["copydesk"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
