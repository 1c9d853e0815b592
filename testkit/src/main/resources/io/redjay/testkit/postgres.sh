# Makes a database cluster in the working directory, and becomes its server.
# Arguments: the postgres program, which has initdb beside it; the port; options for the server.
postgres=$1
port=$2
shift 2

as_user=
if [ "$(id -u)" = 0 ]; then
  # PostgreSQL refuses to run as root.
  chown nobody . || exit 1
  as_user="setpriv --reuid=nobody --regid=$(id -g nobody) --clear-groups"
fi

$as_user "$(dirname "$postgres")/initdb" --pgdata data --username postgres --auth trust --no-sync \
  --encoding UTF8 --locale C || exit 1
exec $as_user "$postgres" -D data -p "$port" -c listen_addresses=127.0.0.1 -c unix_socket_directories= \
  -c dynamic_shared_memory_type=mmap -c fsync=off "$@"
