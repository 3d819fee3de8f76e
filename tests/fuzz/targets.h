#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace fw::test {

[[nodiscard]] std::optional<std::string> mutateJson(const std::string& text, std::mt19937& random);
[[nodiscard]] std::optional<std::string> mutateLua(const std::string& text, std::mt19937& random);

/// Refusing an input is fine. Crashing, hanging or breaking a promise is a finding.
struct FuzzTarget {
    std::function<void(const std::string& bytes)> run;
    std::function<std::vector<std::string>()> seeds;
    /// Changes the text in a way that suits its language. If it gives nothing, libFuzzer changes some bytes.
    std::function<std::optional<std::string>(const std::string& text, std::mt19937& random)> mutate = &mutateJson;
};

[[nodiscard]] FuzzTarget sceneTarget();
[[nodiscard]] FuzzTarget mergeTarget();
[[nodiscard]] FuzzTarget recordingTarget();
[[nodiscard]] FuzzTarget traceTarget();
[[nodiscard]] FuzzTarget pyrite64Target();
[[nodiscard]] FuzzTarget gameMakerTarget();
[[nodiscard]] FuzzTarget gltfTarget();
[[nodiscard]] FuzzTarget luaTarget();

/// Ends the process, so that libFuzzer keeps the input.
[[noreturn]] void reportFinding(const std::string& text);

/// The contents of the checkout's files below `folder` that have one of the extensions.
[[nodiscard]] std::vector<std::string> seedsFrom(const std::string& folder, const std::vector<std::string>& extensions);

} // namespace fw::test
