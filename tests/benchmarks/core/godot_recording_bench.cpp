// What recording adds to each frame of a Godot game of 350 nodes.

#include "tests/benchmarks/compare.h"
#include "tests/support/files.h"

#include <sys/resource.h>

namespace fw::bench {
namespace {

// 35 times 10 nodes: a scripted body that walks and turns, and a scripted coin that an animation spins.
constexpr std::string_view recordedLevel = R"(extends Node2D
const Walker = preload("walker.gd")
const Coin = preload("coin.gd")

func _ready():
	var spin = Animation.new()
	spin.loop = true
	spin.track_set_path(spin.add_track(Animation.TYPE_VALUE), "Sprite:frame")
	spin.value_track_set_update_mode(0, Animation.UPDATE_DISCRETE)
	for frame in 8:
		spin.track_insert_key(0, frame / 8.0, frame)
	for row in 35:
		fill(Walker.new(), Vector2(row * 3, row * 50), [RayCast2D.new(), Timer.new()])
		var player = AnimationPlayer.new()
		player.add_animation("spin", spin)
		player.autoplay = "spin"
		fill(Coin.new(), Vector2(100, row * 50), [player, AudioStreamPlayer2D.new()])

func fill(body, at, parts):
	var sprite = Sprite.new()
	sprite.name = "Sprite"
	sprite.hframes = 8
	var shape = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	for part in [sprite, shape] + parts:
		body.add_child(part)
	body.position = at
	add_child(body)

func _process(_delta):
	if Engine.get_idle_frames() + 1 == int(OS.get_environment("LAST_FRAME")):
		get_tree().quit()
)";

constexpr std::string_view recordedWalker = R"(extends KinematicBody2D
var velocity = Vector2(90, 0)
var coins = 0
onready var sprite = $Sprite

func _physics_process(_delta):
	if abs(position.x - 100) > 100:
		velocity.x = 90 * sign(100 - position.x)
	velocity = move_and_slide(velocity)
	sprite.flip_h = velocity.x < 0
)";

constexpr std::string_view recordedCoin = R"(extends Area2D
func _ready():
	connect("body_entered", self, "_on_body_entered")

func _on_body_entered(body):
	body.coins += 1
)";

double childrenSeconds() {
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

/// The processor time of a command that runs `$LAST_FRAME` frames, for each frame and without its start.
double secondsAFrame(const test::TempFolder& game, const std::string& command) {
    const auto run = [&](int frames) {
        const std::string line = "cd '" + game.path().string() +
                                 "' && export XDG_DATA_HOME=\"$PWD/.data\" LAST_FRAME=" + std::to_string(frames) +
                                 " && " + command + " >.output 2>&1";
        const double before = childrenSeconds();
        if (std::system(line.c_str()) != 0) {
            throw std::runtime_error(command + " failed:\n" + test::readBytes(game.path() / ".output"));
        }
        return childrenSeconds() - before;
    };
    constexpr int frames = 1000;
    return (run(frames + 1) - run(1)) / frames;
}

void godotRecording(benchmark::State& state) {
    if (std::system("command -v godot3-server >/dev/null") != 0) {
        return skip(state, "godot3-server is not installed");
    }
    test::TempFolder game;
    game.write("project.godot", "config_version=4\n[application]\nrun/main_scene=\"res://level.tscn\"\n");
    game.write("level.tscn", "[gd_scene format=2]\n[ext_resource path=\"res://level.gd\" type=\"Script\" id=1]\n"
                             "[node name=\"Level\" type=\"Node2D\"]\nscript = ExtResource( 1 )\n");
    game.write("level.gd", recordedLevel);
    game.write("walker.gd", recordedWalker);
    game.write("coin.gd", recordedCoin);
    const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("framewalk");
    const std::string record = "'" + program.string() + "' record project.godot --frames $LAST_FRAME -o .trace.jsonl";
    constexpr double allowedSeconds = 0.004;
    compare(
        state, [&] { return secondsAFrame(game, record); }, "plain + 4 ms",
        [&] { return secondsAFrame(game, "godot3-server --fixed-fps 60") + allowedSeconds; }, atMost(1));
}
BENCHMARK(godotRecording)->Iterations(3);

} // namespace
} // namespace fw::bench
