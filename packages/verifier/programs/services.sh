# services.sh READY STOP MARKER UP DOWN, where the last two are commands, quoted for a shell.
# Creates the file READY once the services are up, and takes them down once there is a folder STOP.
until_stopped() { until [ -e "$1" ]; do sleep 0.1; done; }

# If UP is still at work when it is time to stop, it is ended. This shell outlives that, to run DOWN.
trap : TERM
(sleep 0.1; until_stopped "$2"; kill -TERM 0) & watcher=$!
eval "$4"; started=$?
{ kill -KILL $watcher; wait $watcher; } 2>/dev/null
trap - TERM
echo "$3"; echo "$3" >&2
[ $started = 0 ] && : > "$1" && until_stopped "$2"
eval "$5"
