#include "core/assets/glb.h"
#include "core/assets/gltf_data.h"
#include "core/assets/gltf_extensions.h"
#include "core/base/c_locale.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace fw {

namespace {

/// For a file together with all that it names. One small file can name a large one many times over.
constexpr std::size_t maxGltfBytes = std::size_t{1} << 30U;
constexpr int mostTrimmedBuffers = 16;

/// The file's bytes, in the form that tinygltf is given.
Result<std::string> readForTinyGltf(const FilePath& file, const FileReader& read) {
    const auto bytes = read(file);
    if (!bytes) {
        return bytes.error();
    }
    if (bytes->size() > maxGltfBytes) {
        return failure("the file is over the limit of 1 GiB");
    }
    const auto chunks = splitGltf(*bytes);
    auto json = chunks ? rewriteForTinyGltf(chunks->json) : chunks.error();
    if (!json) {
        return json.error();
    }
    // tinygltf copies the binary chunk once for each buffer.
    if (json->buffers * chunks->binary.size() > maxGltfBytes) {
        return failure("its buffers are over the limit of 1 GiB");
    }
    return isGlb(*bytes) ? joinGlb({json->text, chunks->binary}) : std::move(json->text);
}

/// Gives tinygltf the files beside the model, so that it never opens one itself.
class NeighbourFiles {
public:
    NeighbourFiles(const FilePath& model, const FileReader& read)
        : folder_(model.path.substr(0, model.path.rfind('/') + 1)), read_(read) {}

    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string& /*path*/, void* /*self*/) { return true; },
                [](const std::string& path, void* /*self*/) { return path; },
                [](std::vector<unsigned char>* bytes, std::string* error, const std::string& path, void* self) {
                    return static_cast<NeighbourFiles*>(self)->readInto(*bytes, *error, path);
                },
                nullptr, this};
    }

    [[nodiscard]] const std::vector<Diagnostic>& failures() const { return failures_; }

    /// Those read since the last call, in order.
    std::vector<FilePath> takeFilesRead() { return std::exchange(filesRead_, {}); }

    /// glTF lets a buffer's file be longer than the buffer, and tinygltf does not. True if that was its `error`, and
    /// another try will get past it.
    bool trimAfter(const std::string& error) {
        constexpr std::string_view marker = "requestedBytes ";
        const std::size_t at = error.rfind(marker);
        std::size_t wanted = 0;
        if (at != std::string::npos) {
            std::from_chars(error.data() + at + marker.size(), error.data() + error.size(), wanted);
        }
        return wanted > 0 && wanted < std::exchange(lengths_[lastPath_], wanted);
    }

private:
    [[nodiscard]] Result<std::string> readBeside(const std::string& path) {
        auto bytes = read_({folder_ + path});
        if (bytes) {
            filesRead_.push_back({folder_ + path});
        }
        return bytes;
    }

    [[nodiscard]] Result<std::string> fetch(std::string path) {
        if (total_ > maxGltfBytes) {
            return failure("the model's files are over the limit of 1 GiB", path);
        }
        if (path.starts_with("data:")) {
            return failure("its data URI is of a type that cannot be read");
        }
        std::replace(path.begin(), path.end(), '\\', '/');
        auto bytes = readBeside(path);
        // tinygltf takes a plus sign for a space, as in a web form, so any of the spaces may have been one.
        std::vector<std::size_t> spaces;
        for (std::size_t at = path.find(' '); !bytes && at != std::string::npos; at = path.find(' ', at + 1)) {
            spaces.push_back(at);
        }
        constexpr std::size_t mostSpacesVaried = 6; // Further ones go with the first six in turn.
        for (unsigned pluses = (1U << std::min(spaces.size(), mostSpacesVaried)) - 1; pluses > 0; --pluses) {
            for (std::size_t index = 0; index < spaces.size(); ++index) {
                path[spaces[index]] = (pluses >> (index % mostSpacesVaried) & 1U) != 0 ? '+' : ' ';
            }
            if (auto other = readBeside(path)) {
                return other;
            }
        }
        return bytes;
    }

    bool readInto(std::vector<unsigned char>& bytes, std::string& error, const std::string& path) {
        const auto fetched = fetch(path);
        if (!fetched) {
            error = fetched.error().message;
            failures_.push_back(fetched.error());
            return false;
        }
        total_ += fetched->size();
        lastPath_ = path;
        const auto length = lengths_.try_emplace(path, fetched->size()).first;
        bytes.assign(fetched->data(), fetched->data() + std::min(length->second, fetched->size()));
        return true;
    }

    std::string folder_;
    const FileReader& read_;
    std::size_t total_ = 0;
    std::string lastPath_;
    std::map<std::string, std::size_t> lengths_; ///< How much of each file to give.
    std::vector<FilePath> filesRead_;
    std::vector<Diagnostic> failures_;
};

bool keepImageEncoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                      int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*context*/) {
    // For an image in a buffer view, `bytes` may point anywhere: the view has not been checked.
    if (image->bufferView == -1 && size > 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

/// tinygltf's messages run over several lines, and may quote a whole data URI.
std::string firstLineOf(const std::string& message) {
    constexpr std::size_t longest = 160;
    std::string line = message.substr(0, std::min(message.find('\n'), longest));
    std::replace_if(
        line.begin(), line.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    return line.empty() ? "it is not valid glTF" : line;
}

Result<void> runTinyGltf(tinygltf::Model& gltf, std::string_view bytes, NeighbourFiles& files, int retries) {
    const CLocaleScope locale; // Its JSON parser reads numbers by the locale.
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files.callbacks());
    loader.SetImageLoader(&keepImageEncoded, nullptr);
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(bytes.size());
    try {
        if (isGlb(bytes) ? loader.LoadBinaryFromMemory(&gltf, &error, &warning,
                                                       reinterpret_cast<const unsigned char*>(bytes.data()), size)
                         : loader.LoadASCIIFromString(&gltf, &error, &warning, bytes.data(), size, "")) {
            restoreIndexAccessors(gltf);
            return {};
        }
    } catch (const std::exception&) {
        return failure("it is not valid glTF");
    }
    if (retries > 0 && files.trimAfter(error)) {
        gltf = {};
        files.takeFilesRead();
        return runTinyGltf(gltf, bytes, files, retries - 1);
    }
    // Buffers are read first, and the first that is missing ends the parse.
    if (!files.failures().empty() && error.starts_with("File read error")) {
        return failure("its buffer cannot be read: " + files.failures().front().text());
    }
    return failure(error.starts_with("[json.exception") ? "it is not glTF, or its JSON is damaged"
                                                        : firstLineOf(error));
}

Result<void> refuseCompression(const tinygltf::Model& gltf) {
    for (const std::string& extension : gltf.extensionsRequired) {
        if (isCompressionExtension(extension)) {
            return failure("its meshes are compressed with " + extension + "; export it without compression");
        }
    }
    return {};
}

} // namespace

Result<std::shared_ptr<GltfData>> parseGltf(const FilePath& file, const FileReader& read) {
    const auto bytes = readForTinyGltf(file, read);
    if (!bytes) {
        return bytes.error();
    }
    auto data = std::make_shared<GltfData>();
    data->name = file.path;
    NeighbourFiles files(file, read);
    const auto parsed = runTinyGltf(data->gltf, *bytes, files, mostTrimmedBuffers);
    // Compression also makes the parse fail, with a message that hides the cause.
    if (const auto plain = refuseCompression(data->gltf); !plain) {
        return plain.error();
    }
    if (!parsed) {
        return parsed.error();
    }
    // Buffers are read before images.
    data->bufferFiles = files.takeFilesRead();
    data->bufferFiles.resize(
        static_cast<std::size_t>(std::ranges::count_if(data->gltf.buffers, [](const tinygltf::Buffer& buffer) {
            return !buffer.uri.empty() && !tinygltf::IsDataURI(buffer.uri);
        })));
    for (const std::string& extension : data->gltf.extensionsRequired) {
        if (!isSupportedExtension(extension)) {
            data->warnings.push_back({Severity::Warning, file.path, 0, 0, requiredExtensionText(extension)});
        }
    }
    for (const Diagnostic& missing : files.failures()) {
        data->warnings.push_back({Severity::Warning, file.path, 0, 0, "an image is left out: " + missing.text()});
    }
    for (const tinygltf::Image& image : data->gltf.images) {
        const auto inView = image.bufferView != -1 ? bufferViewBytes(data->gltf, image.bufferView) : std::string_view();
        if (!inView) {
            return failure("an embedded image is damaged: " + inView.error().message);
        }
    }
    auto placed = placeMeshes(data->gltf);
    if (!placed) {
        return placed.error();
    }
    data->placed = std::move(*placed);
    return data;
}

} // namespace fw
