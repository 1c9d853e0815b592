# Runs one server, and cleans up after it when standard input ends. The kernel closes that pipe
# however the JVM dies, so this works where a shutdown hook does not.
#
# Arguments: the directory to create and run in; a file or a directory to copy from; the command.
# Input:     one signal name per line, for the server.
# Output:    the server's pid; then "sent" after each signal, and "exited" when the server is gone.

# Ctrl-C reaches the whole process group, and must not stop the clean-up.
trap '' HUP INT PIPE QUIT TERM

directory=$1
inherited=$2
shift 2
mkdir -m 700 "$directory" && cd "$directory" || exit 1
if [ -f "$inherited" ]; then cp "$inherited" .; fi
if [ -d "$inherited" ]; then cp -R "$inherited/." . && rm -f server.log; fi

"$@" </dev/null >server.log 2>&1 &
server=$!
echo "$server"

# From here on, a shell's notes about killed jobs would only garble the output.
exec 2>/dev/null 3<&0
{
  while read -r signal; do
    kill -s "$signal" "$server"
    echo sent
  done
  # KILL is the one signal that also ends a frozen server.
  kill -s KILL "$server"
} <&3 &
signaller=$!

wait "$server"
# The pid is free for reuse now, so nothing may signal it again.
kill -s KILL "$signaller"
wait "$signaller"
echo exited

# The log and the cluster's node file stay until the JVM has no more use for them.
while read -r _; do :; done
cd / && rm -rf "$directory"
