#include "serialization/trace/trace_reader.h"

#include "core/base/text.h"
#include "serialization/trace/trace_source.h"

#include <istream>

namespace fw {

bool isTraceFile(const std::filesystem::path& path) {
    if (path.extension() == ".jsonl") {
        return true;
    }
    for (const std::string& line : firstLinesOf(path)) { // A program's other output may come first.
        const auto has = [&](std::string_view key) { return line.find(inQuotes(key)) != std::string::npos; };
        if (has("format") || has("objects")) {
            return false;
        }
        if (has("kind") && (has("frame") || has("profile"))) {
            return true;
        }
    }
    return false;
}

Result<LoadedTrace> readTrace(std::unique_ptr<std::istream> in, const std::string& fileName) {
    auto source = std::make_unique<TraceSource>(std::move(in), fileName);
    const TraceSource& trace = *source;
    auto player = Player::start(std::move(source));
    if (!player) {
        return player.error();
    }
    (*player)->recordToEnd();
    return LoadedTrace{std::move(*player), trace.warnings()};
}

Result<LoadedTrace> loadTrace(const std::filesystem::path& path, SearchProgress* progress) {
    auto file = openTraceFile(path, progress);
    return file ? readTrace(std::move(*file), pathToUtf8(path)) : file.error();
}

} // namespace fw
