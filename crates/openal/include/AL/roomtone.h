/* AL_ROOMTONE_level: lets the current context hear a level. Occlusion, diffraction, early
 * reflections and reverb are then simulated for every mono source that is not relative to the
 * listener. A source with an EFX send of its own keeps that in place of the simulated reverb.
 *
 * A call that fails gives AL_INVALID_VALUE or AL_INVALID_NAME, and leaves the last level in use.
 * Define AL_ALEXT_PROTOTYPES to call the functions by name, or else look them up with
 * alGetProcAddress, so that the program still runs on other libraries. */

#ifndef AL_ROOMTONE_H
#define AL_ROOMTONE_H

#include "al.h"

#ifdef __cplusplus
extern "C" {
#endif

#define AL_ROOMTONE_level 1

/* For alGetString: what came of the last load, in words, and the name of the listener's zone. */
#define AL_LEVEL_STATUS_ROOMTONE                       0x52540001
#define AL_LEVEL_ZONE_ROOMTONE                         0x52540002

/* The axis of a mesh that points at the sky. */
#define AL_UP_Y_ROOMTONE                               0x52540010
#define AL_UP_Z_ROOMTONE                               0x52540011

/* What a triangle or a door is made of. A liquid triangle is the surface of some water. */
#define AL_MATERIAL_UNKNOWN_ROOMTONE                   0
#define AL_MATERIAL_NEUTRAL_ROOMTONE                   1
#define AL_MATERIAL_STONE_ROOMTONE                     2
#define AL_MATERIAL_METAL_ROOMTONE                     3
#define AL_MATERIAL_LIQUID_ROOMTONE                    4
#define AL_MATERIAL_SKY_ROOMTONE                       5
#define AL_MATERIAL_SOFT_ROOMTONE                      6

/* What a surface does to sound. The three bands are the octaves at 250 Hz, 1 kHz and 4 kHz. */
typedef struct ALmaterialROOMTONE {
    ALfloat absorption[3];        /* from 0 to 1 */
    ALfloat scattering;           /* from 0 to 1 */
    ALfloat transmission_loss[3]; /* in dB, from 0 to 200 */
} ALmaterialROOMTONE;

/* Triangles with materials of the game's own. */
typedef struct ALmeshROOMTONE {
    const ALfloat *vertices;        /* three for each vertex */
    const ALuint *indices;          /* three for each triangle */
    const ALuint *material_indices; /* one for each triangle */
    const ALmaterialROOMTONE *materials;
    ALsizei vertex_count, triangle_count, material_count;
} ALmeshROOMTONE;

/* The sound designer's controls. Each is clamped to its range. */
typedef struct ALacousticsROOMTONE {
    ALfloat wetness;    /* dB added to all reflected sound, from -120 to 20; 0 is physical */
    ALfloat max_boost;  /* the most that reflections may add to a source's full level: 0 to 60 dB */
    ALfloat decay;      /* multiplies decay times: 0.1 to 10 */
    ALfloat occlusion;  /* multiplies losses by transmission and diffraction, in dB: 0 to 4 */
    ALint travel_time;  /* whether a source is heard as late as the length of its path says */
} ALacousticsROOMTONE;

#define AL_DEFAULT_ACOUSTICS_ROOMTONE { -6.0f, 6.0f, 1.0f, 1.0f, AL_FALSE }

#ifdef AL_ALEXT_PROTOTYPES
/* Loads a level in place of the last. The path is in UTF-8, and may be "ARCHIVE.pk3:NAME".
 *   .azb, .audiozones   a sidecar alone: rooms, but no walls
 *   .gltf, .glb, .obj   a mesh in metres with Y up, and the .azb beside it
 *   anything else       a Quake III map, and the .azb beside it
 * A map or a mesh takes its materials from NAME.materials.toml, if that is beside it.
 * Loading takes up to some tenths of a second, and holds up no other thread. */
AL_API ALboolean AL_APIENTRY alLoadLevelROOMTONE(const ALchar *path);

/* The same, for a mesh in other units or with Z up. */
AL_API ALboolean AL_APIENTRY alLoadMeshROOMTONE(const ALchar *path, ALfloat units_per_metre, ALenum up);

/* Takes a Quake III map or a .glb file, and its .azb sidecar, from memory. Either may be NULL, with a
 * size of 0. */
AL_API ALboolean AL_APIENTRY alLevelDataROOMTONE(const ALvoid *map, ALsizei map_bytes,
    const ALvoid *sidecar, ALsizei sidecar_bytes);

/* Takes any game's collision mesh: three floats for each vertex, and three indices and a material
 * for each triangle. The materials may be NULL. */
AL_API ALboolean AL_APIENTRY alLevelMeshROOMTONE(const ALfloat *vertices, ALsizei vertex_count,
    const ALuint *indices, const ALubyte *materials, ALsizei triangle_count,
    ALfloat units_per_metre, ALenum up);

/* The same, with materials of the game's own. */
AL_API ALboolean AL_APIENTRY alLevelMaterialMeshROOMTONE(const ALmeshROOMTONE *mesh,
    ALfloat units_per_metre, ALenum up);

/* Fills in a built-in material, such as "brick" or "carpet". */
AL_API ALboolean AL_APIENTRY alGetMaterialROOMTONE(const ALchar *name, ALmaterialROOMTONE *material);

/* In levels that are loaded from now on, gives a material to the shaders, materials or classes
 * ("stone") whose names match a pattern, which may have * and ?. The most specific pattern counts.
 * With both arguments NULL, forgets them all. */
AL_API void AL_APIENTRY alNameMaterialROOMTONE(const ALchar *pattern,
    const ALmaterialROOMTONE *material);

/* Sets the controls of the context, or of one source. With NULL, the context goes back to the
 * defaults, and a source to the context's. They last from level to level. */
AL_API void AL_APIENTRY alAcousticsROOMTONE(const ALacousticsROOMTONE *controls);
AL_API void AL_APIENTRY alSourceAcousticsROOMTONE(ALuint source, const ALacousticsROOMTONE *controls);

/* Trades the simulation's cost for its accuracy: from 0.125 to 8, and 1 at first. */
AL_API void AL_APIENTRY alAcousticQualityROOMTONE(ALfloat quality);

/* Goes on with no level. */
AL_API void AL_APIENTRY alClearLevelROOMTONE(void);

/* Says how the positions given to OpenAL become the level's: three rows of four, each giving a
 * coordinate from x, y, z and 1. It may turn, mirror, move, and scale alike along each axis.
 * It lasts from level to level. Set it before adding doors. */
AL_API void AL_APIENTRY alLevelTransformROOMTONE(const ALfloat *rows);

/* The door that is model *N of a Quake III map, or 0, with no error, if that model is no door. In
 * glTF, doors count from 1 in the order of the scene's tree.
 * Doors start as the map has them, and their names last as long as their level.
 * A wall that only some game types have (notteam, notfree, notsingle, gametype) counts as a door.
 * Such a wall or door stops no sound until it is moved or closed. */
AL_API ALuint AL_APIENTRY alFindDoorROOMTONE(ALint model);

/* Adds a closed door or any other obstacle: the box between two opposite corners. With no map or
 * mesh, this gives AL_INVALID_OPERATION. */
AL_API ALuint AL_APIENTRY alAddDoorROOMTONE(const ALfloat *corner, const ALfloat *opposite,
    ALenum material);
AL_API void AL_APIENTRY alRemoveDoorROOMTONE(ALuint door);

/* Adds a piece to the level as it plays, such as a chunk that streams in. It is in the coordinates
 * that are given to OpenAL, and its name is a door's. Building it holds up no other thread. */
AL_API ALuint AL_APIENTRY alAddPieceROOMTONE(const ALmeshROOMTONE *mesh);

/* Turns and moves a piece or an added door from where it was added, by rows as for the level. */
AL_API void AL_APIENTRY alPlacePieceROOMTONE(ALuint piece, const ALfloat *rows);

/* Opens a door where it stands, from 0 (closed) to 1 (wide open). One that starts open, and has
 * not been moved, is first put back in its doorway. */
AL_API void AL_APIENTRY alOpenDoorROOMTONE(ALuint door, ALfloat openness);

/* Moves a door. For one of a map's, give the origin of its entity: its offset from where it is
 * closed, plus any "origin" key in the map. For an added one, give its offset. */
AL_API void AL_APIENTRY alMoveDoorROOMTONE(ALuint door, ALfloat x, ALfloat y, ALfloat z);
#endif

typedef ALboolean (AL_APIENTRY *LPALLOADLEVELROOMTONE)(const ALchar *path);
typedef ALboolean (AL_APIENTRY *LPALLOADMESHROOMTONE)(const ALchar *path, ALfloat units_per_metre, ALenum up);
typedef ALboolean (AL_APIENTRY *LPALLEVELDATAROOMTONE)(const ALvoid *map, ALsizei map_bytes,
    const ALvoid *sidecar, ALsizei sidecar_bytes);
typedef ALboolean (AL_APIENTRY *LPALLEVELMESHROOMTONE)(const ALfloat *vertices,
    ALsizei vertex_count, const ALuint *indices, const ALubyte *materials, ALsizei triangle_count,
    ALfloat units_per_metre, ALenum up);
typedef ALboolean (AL_APIENTRY *LPALLEVELMATERIALMESHROOMTONE)(const ALmeshROOMTONE *mesh,
    ALfloat units_per_metre, ALenum up);
typedef ALboolean (AL_APIENTRY *LPALGETMATERIALROOMTONE)(const ALchar *name,
    ALmaterialROOMTONE *material);
typedef void (AL_APIENTRY *LPALNAMEMATERIALROOMTONE)(const ALchar *pattern,
    const ALmaterialROOMTONE *material);
typedef void (AL_APIENTRY *LPALACOUSTICSROOMTONE)(const ALacousticsROOMTONE *controls);
typedef void (AL_APIENTRY *LPALSOURCEACOUSTICSROOMTONE)(ALuint source,
    const ALacousticsROOMTONE *controls);
typedef void (AL_APIENTRY *LPALACOUSTICQUALITYROOMTONE)(ALfloat quality);
typedef ALuint (AL_APIENTRY *LPALADDPIECEROOMTONE)(const ALmeshROOMTONE *mesh);
typedef void (AL_APIENTRY *LPALPLACEPIECEROOMTONE)(ALuint piece, const ALfloat *rows);
typedef void (AL_APIENTRY *LPALCLEARLEVELROOMTONE)(void);
typedef void (AL_APIENTRY *LPALLEVELTRANSFORMROOMTONE)(const ALfloat *rows);
typedef ALuint (AL_APIENTRY *LPALFINDDOORROOMTONE)(ALint model);
typedef ALuint (AL_APIENTRY *LPALADDDOORROOMTONE)(const ALfloat *corner, const ALfloat *opposite,
    ALenum material);
typedef void (AL_APIENTRY *LPALREMOVEDOORROOMTONE)(ALuint door);
typedef void (AL_APIENTRY *LPALOPENDOORROOMTONE)(ALuint door, ALfloat openness);
typedef void (AL_APIENTRY *LPALMOVEDOORROOMTONE)(ALuint door, ALfloat x, ALfloat y, ALfloat z);

#ifdef __cplusplus
}
#endif

#endif
