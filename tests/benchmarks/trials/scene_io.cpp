// Our side of godot/scene_io.gd, with the same arguments and the same kind of output. It is a program of its own, so
// that each trial starts cold and has its own peak memory.

#include <framewalk/scene_file.h>
#include <framewalk/world.h>

#include <fstream>
#include <iostream>
#include <random>

namespace fw::bench {
namespace {

using TrialClock = std::chrono::steady_clock;

/// Each object has a name, a position and a rotation, as in Godot's scene, and also an id and a Spin.
Scene sceneToSave(int roots) {
    std::mt19937 random(1);
    const auto vector = [&](float reach) {
        std::uniform_real_distribution<float> part(0, reach);
        return widen(Vec3{part(random), part(random), part(random)});
    };
    Scene scene;
    scene.objects.reserve(static_cast<std::size_t>(roots) * 100);
    const auto add = [&](const ObjectId& parent) {
        const std::string number = std::to_string(scene.objects.size());
        SceneObject& object = scene.objects.emplace_back();
        object.id = "o" + number;
        object.name = "Object" + number;
        object.parent = parent;
        object.transform.position = vector(100);
        object.transform.rotation = vector(57);
        object.components.push_back({"Spin", {}, {}});
        return object.id;
    };
    for (int root = 0; root < roots; ++root) {
        const ObjectId top = add({});
        for (int child = 0; child < 9; ++child) {
            const ObjectId middle = add(top);
            for (int leaf = 0; leaf < 10; ++leaf) {
                add(middle);
            }
        }
    }
    return scene;
}

double peakMegabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    status >> kilobytes;
    return kilobytes / 1024;
}

void printTrial(TrialClock::time_point start, bool valid) {
    const std::chrono::duration<double> took = TrialClock::now() - start;
    std::cout << std::boolalpha << R"({"total_s": )" << took.count() << R"(, "peak_rss_mb": )" << peakMegabytes()
              << R"(, "valid": )" << valid << "}\n";
}

void saveTrial(const char* path, int roots, const Registry& registry) {
    const Scene scene = sceneToSave(roots);
    const auto start = TrialClock::now();
    printTrial(start, static_cast<bool>(saveScene(scene, path, registry)));
}

void loadTrial(const char* path, int roots, const Registry& registry) {
    const auto start = TrialClock::now();
    const auto loaded = loadScene(path, registry);
    const auto world = loaded ? World::create(loaded->scene, registry) : loaded.error();
    if (world) {
        (*world)->stepFrame();
    }
    printTrial(start, world && (*world)->objectCount() == static_cast<std::size_t>(roots) * 100);
}

} // namespace
} // namespace fw::bench

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "usage: scene-io-trial save|load FILE ROOTS\n";
        return 2;
    }
    const auto trial = std::string_view(argv[1]) == "save" ? fw::bench::saveTrial : fw::bench::loadTrial;
    trial(argv[2], std::stoi(argv[3]), fw::Registry::withBuiltIns());
}
