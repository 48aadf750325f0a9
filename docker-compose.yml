# The same Neo4j and Graph Data Science in a container. See docs/server.md.
#   export NEO4J_PASSWORD=...   (8 characters or more, and no slash)
#   docker compose up --wait
#   export NEO4J_URI=bolt://127.0.0.1:7687
services:
  neo4j:
    image: neo4j:5.26-community
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      # The image takes any other NEO4J_* variable for a setting, so the password has no variable of its own here.
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to 8 characters or more, with no slash}"
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_dbms_security_procedures_unrestricted: "gds.*"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 2G
    volumes:
      - data:/data
    healthcheck:
      # The image starts without GDS if the plugin's download fails, so healthy means that GDS answers.
      test: ["CMD-SHELL", "cypher-shell -u neo4j -p \"$${NEO4J_AUTH#*/}\" 'RETURN gds.version()'"]
      interval: 5s
      timeout: 20s
      retries: 40

volumes:
  data:
