# Tosses a coin that the constant skill weighs. The command, for Godot 4.4 or later, is:
# godot --headless --no-header --script sim.gd
extends SceneTree

var content: Dictionary


func _init() -> void:
	# The longest line that it takes, in bytes.
	var line := OS.read_string_from_stdin(1 << 24)
	while not line.is_empty():
		print(answer(line))
		line = OS.read_string_from_stdin(1 << 24)
	quit()


func answer(line: String) -> String:
	var request: Dictionary = JSON.parse_string(line)
	content = request.get("content", content)
	var results := []
	for given in request.seeds:
		seed(int(given))
		var toss := randf()
		results.append({"won": toss < content.skill, "gold": 10 * toss})
	return JSON.stringify(results)
