#include "core/base/text.h"
#include "core/local/local_source.h"
#include "serialization/run/run_file.h"

#include <cerrno>
#include <fstream>
#include <random>

namespace fw {
namespace {

/// A trace can outgrow memory, so it goes to a neighbouring file, which takes the place of the old one when it is
/// whole.
class StagedFile {
public:
    explicit StagedFile(const std::filesystem::path& path) : name_(pathToUtf8(path)), target_(path) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored)) {
            target_ = std::filesystem::canonical(path, ignored);
            if (!std::ofstream(target_, std::ios::app)) {
                stream_.setstate(std::ios::failbit);
                return;
            }
        } else if (std::filesystem::exists(path, ignored)) {
            stream_.open(path, std::ios::binary);
            return;
        }
        staged_ = target_.parent_path() / (".framewalk-" + std::to_string(std::random_device()()) + ".tmp");
        stream_.open(staged_, std::ios::binary);
    }
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;

    ~StagedFile() {
        stream_.close();
        std::error_code ignored;
        std::filesystem::remove(staged_, ignored);
    }

    [[nodiscard]] std::ostream& stream() { return stream_; }

    [[nodiscard]] Result<void> commit() {
        stream_.close();
        std::error_code error(stream_ ? 0 : errno == 0 ? EIO : errno, std::generic_category());
        if (!error && !staged_.empty()) {
            if (const auto old = std::filesystem::status(target_, error); std::filesystem::exists(old)) {
                std::filesystem::permissions(staged_, old.permissions(), error);
            }
            std::filesystem::rename(staged_, target_, error);
        }
        return error ? failure("cannot write the trace: " + error.message(), name_) : Result<void>();
    }

private:
    std::string name_;
    std::filesystem::path target_;
    std::filesystem::path staged_; ///< Empty for a device or a pipe.
    std::ofstream stream_;
};

} // namespace

Result<void> exportTrace(RunSetup setup, const Registry& registry, TraceFormat format,
                         const std::filesystem::path& path, const std::function<bool(FrameNumber)>& keepGoing) {
    StagedFile file(path);
    if (!file.stream()) {
        return file.commit();
    }
    const auto writer = makeTraceWriter(format, file.stream());
    const FrameNumber lastFrame = setup.lastFrame;
    const auto source = localSource(std::move(setup), registry);
    if (auto started = source->start(*writer); !started) {
        return started;
    }
    for (FrameNumber frame = 0;; ++frame) {
        if (keepGoing && !keepGoing(frame)) {
            return {};
        }
        if (frame >= lastFrame || !source->hasNextFrame() || !file.stream()) {
            break;
        }
        source->nextFrame();
    }
    const auto finished = writer->finish();
    return finished ? file.commit() : finished;
}

} // namespace fw
