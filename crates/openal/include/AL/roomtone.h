/* AL_ROOMTONE_level: lets the current context hear a level. Its rooms, walls, corners and doors
 * then shape every mono source that is not relative to the listener. A source with an EFX send of
 * its own keeps that in place of the rooms' reverb.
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

#ifdef AL_ALEXT_PROTOTYPES
/* Loads a level in place of the last. The path is in UTF-8, and may be "ARCHIVE.pk3:NAME".
 *   .azb, .audiozones   a sidecar alone: rooms, but no walls
 *   .obj                a mesh in metres with Y up, and the .azb beside it
 *   anything else       a Quake III map, and the .azb beside it
 * Loading takes up to some tenths of a second, and holds up no other thread. */
AL_API ALboolean AL_APIENTRY alLoadLevelROOMTONE(const ALchar *path);

/* Takes a Quake III map and its .azb sidecar from memory. Either may be NULL, with a size of 0. */
AL_API ALboolean AL_APIENTRY alLevelDataROOMTONE(const ALvoid *map, ALsizei map_bytes,
    const ALvoid *sidecar, ALsizei sidecar_bytes);

/* Takes any game's collision mesh: three floats for each vertex, and three indices and a material
 * for each triangle. The materials may be NULL. */
AL_API ALboolean AL_APIENTRY alLevelMeshROOMTONE(const ALfloat *vertices, ALsizei vertex_count,
    const ALuint *indices, const ALubyte *materials, ALsizei triangle_count,
    ALfloat units_per_metre, ALenum up);

/* Goes on with no level. */
AL_API void AL_APIENTRY alClearLevelROOMTONE(void);

/* Says how the positions given to OpenAL become the level's: three rows of four, each giving a
 * coordinate from x, y, z and 1. It may turn, mirror, move, and scale alike along each axis.
 * It lasts from level to level. Set it before adding doors. */
AL_API void AL_APIENTRY alLevelTransformROOMTONE(const ALfloat *rows);

/* The door that is model *N of a Quake III map, or 0, with no error, if that model is no door.
 * Doors start as the map has them, and their names last as long as their level.
 * A wall that only some game types have (notteam, notfree, notsingle, gametype) counts as a door.
 * Such a wall or door stops no sound until it is moved or closed. */
AL_API ALuint AL_APIENTRY alFindDoorROOMTONE(ALint model);

/* Adds a closed door or any other obstacle: the box between two opposite corners. With no map or
 * mesh, this gives AL_INVALID_OPERATION. */
AL_API ALuint AL_APIENTRY alAddDoorROOMTONE(const ALfloat *corner, const ALfloat *opposite,
    ALenum material);
AL_API void AL_APIENTRY alRemoveDoorROOMTONE(ALuint door);

/* Opens a door where it stands, from 0 (closed) to 1 (wide open). One that starts open, and has
 * not been moved, is first put back in its doorway. */
AL_API void AL_APIENTRY alOpenDoorROOMTONE(ALuint door, ALfloat openness);

/* Moves a door. For one of a map's, give the origin of its entity: its offset from where it is
 * closed, plus any "origin" key in the map. For an added one, give its offset. */
AL_API void AL_APIENTRY alMoveDoorROOMTONE(ALuint door, ALfloat x, ALfloat y, ALfloat z);
#endif

typedef ALboolean (AL_APIENTRY *LPALLOADLEVELROOMTONE)(const ALchar *path);
typedef ALboolean (AL_APIENTRY *LPALLEVELDATAROOMTONE)(const ALvoid *map, ALsizei map_bytes,
    const ALvoid *sidecar, ALsizei sidecar_bytes);
typedef ALboolean (AL_APIENTRY *LPALLEVELMESHROOMTONE)(const ALfloat *vertices,
    ALsizei vertex_count, const ALuint *indices, const ALubyte *materials, ALsizei triangle_count,
    ALfloat units_per_metre, ALenum up);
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
