#pragma once

#include "core/run/observer.h"

#include <iosfwd>

namespace fw {

enum class TraceFormat : std::uint8_t { Jsonl, Text, Perfetto };
[[nodiscard]] std::span<const std::string_view> namesOf(TraceFormat);

/// Writes a run's events as they come.
class TraceWriter : public Observer {
public:
    /// Call it after the last frame. Writes what was held back, and ignores whatever comes later. The caller checks
    /// the stream.
    [[nodiscard]] virtual Result<void> finish() = 0;
};

/// The stream must outlive the writer, and be binary.
[[nodiscard]] std::unique_ptr<TraceWriter> makeTraceWriter(TraceFormat format, std::ostream& out);

} // namespace fw
