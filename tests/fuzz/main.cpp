// fuzzer --target=NAME [libFuzzer's flags] CORPUS. The target's seeds are written into CORPUS first.

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <span>

namespace fw::test {

void reportFinding(const std::string& text) {
    std::cerr << "finding: " << text << '\n';
    std::abort();
}

std::vector<std::string> seedsFrom(const std::string& folder, const std::vector<std::string>& extensions) {
    std::vector<std::string> seeds;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / folder)) {
        if (std::count(extensions.begin(), extensions.end(), entry.path().extension().string()) > 0) {
            seeds.push_back(readBytes(entry.path()));
        }
    }
    return seeds;
}

namespace {

FuzzTarget chosenTarget; // libFuzzer's entry points take no context.

void chooseTarget(std::span<char*> arguments) {
    const std::map<std::string, FuzzTarget (*)()> targets{
        {"--target=scene", &sceneTarget},         {"--target=merge", &mergeTarget},
        {"--target=recording", &recordingTarget}, {"--target=trace", &traceTarget},
        {"--target=pyrite64", &pyrite64Target},   {"--target=gamemaker", &gameMakerTarget},
        {"--target=gltf", &gltfTarget},           {"--target=lua", &luaTarget}};
    const auto found = targets.find(arguments.size() > 1 ? arguments[1] : "");
    if (found == targets.end()) {
        std::cerr << "the first argument must be --target=scene|merge|recording|trace|pyrite64|gamemaker|gltf|lua\n";
        std::exit(2);
    }
    chosenTarget = found->second();
    if (const std::filesystem::path corpus = arguments.back(); std::filesystem::is_directory(corpus)) {
        for (int number = 0; const std::string& seed : chosenTarget.seeds()) {
            std::ofstream(corpus / ("seed-" + std::to_string(number++)), std::ios::binary) << seed;
        }
    }
}

} // namespace

} // namespace fw::test

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    fw::test::chooseTarget({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    fw::test::chosenTarget.run({reinterpret_cast<const char*>(bytes), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t capacity);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    std::mt19937 random(seed);
    const auto changed = fw::test::chosenTarget.mutate({reinterpret_cast<const char*>(bytes), size}, random);
    if (!changed) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    size = std::min(changed->size(), capacity);
    std::copy_n(changed->begin(), size, bytes);
    return size;
}
