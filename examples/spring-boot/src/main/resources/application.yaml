spring:
  application.name: library # also the prefix of its Redis keys
  main.banner-mode: "off"
  jpa:
    open-in-view: false
    show-sql: true # so that you can see which requests reach the database
    defer-datasource-initialization: true

# Optional. Without it, entries live for an hour.
redjay.caches.titles.ttl: 10m

server.address: 127.0.0.1
management:
  endpoints.web.exposure.include: health, metrics, caches
  endpoint.health.show-details: always
logging.level.root: warn
