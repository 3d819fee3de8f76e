#include "core/base/replace_file.h"
#include "core/local/local_source.h"
#include "serialization/run/run_file.h"

#include <ostream>

namespace fw {

Result<void> exportTrace(RunSetup setup, const Registry& registry, TraceFormat format,
                         const std::filesystem::path& path, const std::function<bool(FrameNumber)>& keepGoing) {
    const FrameNumber lastFrame = setup.lastFrame;
    Result<void> traced;
    const auto written = replaceAtomically(path, [&](std::ostream& out) {
        const auto writer = makeTraceWriter(format, out);
        const auto source = localSource(std::move(setup), registry);
        traced = source->start(*writer);
        for (FrameNumber frame = 0; traced && (!keepGoing || keepGoing(frame)); ++frame) {
            if (frame >= lastFrame || !source->hasNextFrame() || !out) {
                traced = writer->finish();
                return static_cast<bool>(traced);
            }
            source->nextFrame();
        }
        return false;
    });
    return written ? traced : written;
}

} // namespace fw
