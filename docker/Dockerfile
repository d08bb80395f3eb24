FROM python:3.11-slim AS build
RUN python -m venv /opt/prival
COPY . /source
RUN /opt/prival/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home prival && install -d -o prival -g prival -m 700 /data
COPY --from=build /opt/prival /opt/prival
ENV PATH=/opt/prival/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PRIVAL_DATA_DIR=/data \
    PRIVAL_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["prival", "up"]
