/* Runs one walk in MuJoCo 2.2 or later. All units are SI.
 *
 * Usage:  driver MODEL
 * Input:  the steps in a frame, the frames to settle for and the starting height; then, for each frame, an angle for
 *         each actuator.
 * Output: a line for each frame, with the body's position and quaternion, the peak torque, 1 if the body touched the
 *         floor and 0 if not, and the position of each site.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <mujoco/mujoco.h>

struct peaks {
    double torque;
    int touched;
};

static void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

/* Sets the controls from the input, and returns 0 at its end. */
static int read_frame(const mjModel *m, mjData *d) {
    for (int i = 0; i < m->nu; i++) {
        double angle;
        if (scanf("%lf", &angle) != 1) return 0;
        d->ctrl[i] = angle;
    }
    return 1;
}

/* Puts the robot at rest in the pose of its controls. */
static void pose(const mjModel *m, mjData *d, double height) {
    d->qpos[2] = height;
    for (int i = 0; i < m->nu; i++) {
        d->qpos[m->jnt_qposadr[m->actuator_trnid[2 * i]]] = d->ctrl[i];
        d->act[i] = d->ctrl[i];
    }
    mj_step1(m, d);
}

/* Returns the height of a box's lowest corner. */
static double lowest_corner(const mjModel *m, const mjData *d, int box) {
    double z = d->geom_xpos[3 * box + 2];
    for (int axis = 0; axis < 3; axis++) z -= fabs(d->geom_xmat[9 * box + 6 + axis]) * m->geom_size[3 * box + axis];
    return z;
}

/* Each step ends with the first half of the next, which brings the positions up to date. */
static struct peaks run(const mjModel *m, mjData *d, int steps) {
    int body = mj_name2id(m, mjOBJ_GEOM, "body");
    int ground = mj_name2id(m, mjOBJ_GEOM, "floor");
    struct peaks peaks = {0, 0};
    for (int step = 0; step < steps; step++) {
        mj_step2(m, d);
        mj_step1(m, d);
        for (int i = 0; i < m->nu; i++) {
            int dof = m->jnt_dofadr[m->actuator_trnid[2 * i]];
            /* The damping is the motor's own, so it comes off what the servo delivers. */
            double torque = d->qfrc_actuator[dof] - m->dof_damping[dof] * d->qvel[dof];
            peaks.torque = fmax(peaks.torque, fabs(torque));
        }
        if (lowest_corner(m, d, body) <= d->geom_xpos[3 * ground + 2]) peaks.touched = 1;
    }
    return peaks;
}

static void write_frame(const mjModel *m, const mjData *d, struct peaks peaks) {
    for (int i = 0; i < 7; i++) printf("%.8f ", d->qpos[i]);
    printf("%.5f %d", peaks.torque, peaks.touched);
    for (int i = 0; i < 3 * m->nsite; i++) printf(" %.8f", d->site_xpos[i]);
    printf("\n");
}

int main(int argc, char **argv) {
    if (argc != 2) fail("usage: driver MODEL");
    mju_user_error = fail;
    mju_user_warning = fail; /* MuJoCo only warns when a run diverges, and then restarts it */

    char error[1000];
    mjModel *m = mj_loadXML(argv[1], NULL, error, sizeof error);
    if (!m) fail(error);
    mjData *d = mj_makeData(m);

    int steps, settling;
    double height;
    if (scanf("%d %d %lf", &steps, &settling, &height) != 3) fail("the input has no header");
    if (!read_frame(m, d)) fail("the input has no frames");
    pose(m, d, height);
    run(m, d, settling * steps);
    do {
        write_frame(m, d, run(m, d, steps));
    } while (read_frame(m, d));

    mj_deleteData(d);
    mj_deleteModel(m);
    return 0;
}
