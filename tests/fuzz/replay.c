/* A driver without libFuzzer: it runs the target once on each file named. */
#include "tests/fuzz/fuzz.h"

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        static uint8_t data[1 << 20];
        FILE *file = fopen(argv[i], "rbe");
        REQUIRE(file);
        const size_t size = fread(data, 1, sizeof data, file);
        REQUIRE(feof(file));
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
    }
    return EXIT_SUCCESS;
}
