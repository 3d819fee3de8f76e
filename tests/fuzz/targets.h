#pragma once

#include <functional>
#include <string>
#include <vector>

namespace fw::test {

/// Refusing an input is fine. Crashing, hanging or breaking a promise is a finding.
struct FuzzTarget {
    std::function<void(const std::string& bytes)> run;
    std::function<std::vector<std::string>()> seeds;
};

[[nodiscard]] FuzzTarget sceneTarget();
[[nodiscard]] FuzzTarget recordingTarget();
[[nodiscard]] FuzzTarget traceTarget();
[[nodiscard]] FuzzTarget pyrite64Target();
[[nodiscard]] FuzzTarget gameMakerTarget();
[[nodiscard]] FuzzTarget gltfTarget();

/// Ends the process, so that libFuzzer keeps the input.
[[noreturn]] void reportFinding(const std::string& text);

/// The contents of the checkout's files below `folder` that have one of the extensions.
[[nodiscard]] std::vector<std::string> seedsFrom(const std::string& folder, const std::vector<std::string>& extensions);

} // namespace fw::test
