#include "core/assets/glb.h"
#include "core/assets/gltf_data.h"
#include "core/assets/gltf_extensions.h"
#include "core/base/c_locale.h"
#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace fw {

namespace {

/// For a file together with all that it names. One small file can name a large one many times over.
constexpr std::size_t maxGltfBytes = std::size_t{1} << 30U;

struct TinyGltfInput {
    std::string bytes; ///< The file, rewritten for tinygltf.
    std::vector<std::size_t> bufferLengths;
};

Result<TinyGltfInput> readForTinyGltf(const FilePath& file, const FileReader& read) {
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
    return TinyGltfInput{isGlb(*bytes) ? joinGlb({json->text, chunks->binary}) : std::move(json->text),
                         std::move(json->bufferLengths)};
}

/// Gives tinygltf the files beside the model, so that it never opens one itself.
class NeighbourFiles {
public:
    /// `gltf` is the model that tinygltf is filling.
    NeighbourFiles(const FilePath& model, const FileReader& read, const tinygltf::Model& gltf,
                   std::vector<std::size_t> bufferLengths)
        : folder_(model.path.substr(0, model.path.rfind('/') + 1)), read_(read), gltf_(gltf),
          bufferLengths_(std::move(bufferLengths)) {}

    tinygltf::FsCallbacks callbacks() {
        return {[](const std::string& /*path*/, void* /*self*/) { return true; },
                [](const std::string& path, void* /*self*/) { return path; },
                [](std::vector<unsigned char>* bytes, std::string* error, const std::string& path, void* self) {
                    return static_cast<NeighbourFiles*>(self)->readInto(*bytes, *error, path);
                },
                nullptr, this};
    }

    [[nodiscard]] const std::optional<Diagnostic>& bufferFailure() const { return bufferFailure_; }
    [[nodiscard]] const std::vector<Diagnostic>& imageFailures() const { return imageFailures_; }
    /// In the order read.
    [[nodiscard]] const std::vector<FilePath>& filesRead() const { return filesRead_; }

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
        constexpr std::size_t maxSpacesVaried = 6; // Further ones go with the first six in turn.
        for (unsigned pluses = (1U << std::min(spaces.size(), maxSpacesVaried)) - 1; pluses > 0; --pluses) {
            for (std::size_t index = 0; index < spaces.size(); ++index) {
                path[spaces[index]] = (pluses >> (index % maxSpacesVaried) & 1U) != 0 ? '+' : ' ';
            }
            if (auto other = readBeside(path)) {
                return other;
            }
        }
        return bytes;
    }

    bool readInto(std::vector<unsigned char>& bytes, std::string& error, const std::string& path) {
        // tinygltf reads the buffers in order, before any image, and adds each to the model once it has read it.
        const std::size_t buffer = gltf_.buffers.size();
        const bool isBuffer = buffer < bufferLengths_.size();
        auto fetched = fetch(path);
        if (fetched && isBuffer && fetched->size() < bufferLengths_[buffer]) {
            fetched = failure("the file is cut short: it has " + countText(fetched->size()) + " of " +
                                  countText(bufferLengths_[buffer]) + " bytes",
                              filesRead_.back().path);
        }
        if (!fetched) {
            error = fetched.error().message;
            (isBuffer ? bufferFailure_.emplace() : imageFailures_.emplace_back()) = fetched.error();
            return false;
        }
        total_ += fetched->size();
        // glTF lets a buffer's file be longer than the buffer, and tinygltf does not.
        const bool hasLength = isBuffer && bufferLengths_[buffer] > 0;
        bytes.assign(fetched->data(), fetched->data() + (hasLength ? bufferLengths_[buffer] : fetched->size()));
        return true;
    }

    std::string folder_;
    const FileReader& read_;
    const tinygltf::Model& gltf_;
    std::vector<std::size_t> bufferLengths_;
    std::size_t total_ = 0;
    std::vector<FilePath> filesRead_;
    std::optional<Diagnostic> bufferFailure_;
    std::vector<Diagnostic> imageFailures_;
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

Result<void> runTinyGltf(tinygltf::Model& gltf, std::string_view bytes, NeighbourFiles& files) {
    const CLocaleScope locale; // Its JSON parser reads numbers by the locale.
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(files.callbacks());
    loader.SetImageLoader(&keepImageEncoded, nullptr);
    gltf.asset.version.clear();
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
    if (files.bufferFailure()) {
        return failure("its buffer cannot be read: " + files.bufferFailure()->text());
    }
    // The version is the first thing that tinygltf stores. Without one this may be any file, and is not quoted.
    return failure(gltf.asset.version.empty() ? "it is not glTF, or its JSON is damaged" : firstLineOf(error));
}

} // namespace

Result<std::shared_ptr<GltfData>> parseGltf(const FilePath& file, const FileReader& read) {
    auto input = readForTinyGltf(file, read);
    if (!input) {
        return input.error();
    }
    auto data = std::make_shared<GltfData>();
    data->name = file.path;
    NeighbourFiles files(file, read, data->gltf, std::move(input->bufferLengths));
    const auto parsed = runTinyGltf(data->gltf, input->bytes, files);
    for (const std::string& extension : data->gltf.extensionsRequired) {
        // Compression also makes the parse fail, with a message that hides the cause.
        if (isCompressionExtension(extension)) {
            return failure("its meshes are compressed with " + extension + "; export it without compression");
        }
        if (!isSupportedExtension(extension)) {
            data->warnings.push_back({Severity::Warning, file.path, 0, 0, requiredExtensionText(extension)});
        }
    }
    if (!parsed) {
        return parsed.error();
    }
    // Buffers are read before images.
    data->bufferFiles = files.filesRead();
    data->bufferFiles.resize(
        static_cast<std::size_t>(std::ranges::count_if(data->gltf.buffers, [](const tinygltf::Buffer& buffer) {
            return !buffer.uri.empty() && !tinygltf::IsDataURI(buffer.uri);
        })));
    for (const Diagnostic& missing : files.imageFailures()) {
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
