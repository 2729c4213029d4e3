package org.loombench.deploy;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.loombench.api.ConfigException;

/**
 * The manifest of a job. Kubernetes cannot order Jobs, so one Indexed Job does all three steps: a separate merge would
 * wait for ever on a run that had failed.
 */
public final class KubernetesManifest {
    private static final Pattern IMAGE = Pattern.compile("[A-Za-z0-9][\\w.:/@-]*");

    private KubernetesManifest() {}

    public static String of(Job job, String image) {
        if (!IMAGE.matcher(image).matches()) {
            throw new ConfigException(
                    "--image is not an image's name. Write it like registry.example.com/loombench:0.1.0.");
        }
        String name = "loombench-" + job.name();
        String script = "set -euo pipefail\n" + job.variables() + "\n" + Job.script("pod.bash");
        return """
                # Loads, runs and merges a Loombench benchmark.
                %1$s#   kubectl apply -f THIS-FILE
                #   kubectl get job %2$s --watch
                # To run again, delete only the Job: deleting the claim deletes the results.
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata:
                  name: %2$s
                spec:
                  accessModes: [ReadWriteMany]
                  resources:
                    requests: {storage: 5Gi}
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: %2$s
                data:
                  config.yaml: |
                %3$s  pod.bash: |
                %4$s---
                apiVersion: batch/v1
                kind: Job
                metadata:
                  name: %2$s
                spec:
                  completionMode: Indexed
                  completions: %5$s
                  parallelism: %5$s
                  # A shard cannot join a run again, so the first failure ends the Job.
                  backoffLimit: 0
                  template:
                    metadata:
                      labels: {app.kubernetes.io/name: loombench, app.kubernetes.io/instance: %2$s}
                    spec:
                      restartPolicy: Never
                      automountServiceAccountToken: false
                      enableServiceLinks: false
                      terminationGracePeriodSeconds: 60
                      securityContext:
                        runAsNonRoot: true
                        runAsUser: 10001
                        fsGroup: 10001
                        seccompProfile: {type: RuntimeDefault}
                      topologySpreadConstraints:
                        - maxSkew: 1
                          topologyKey: kubernetes.io/hostname
                          whenUnsatisfiable: ScheduleAnyway
                          labelSelector:
                            matchLabels: {app.kubernetes.io/instance: %2$s}
                      containers:
                        - name: shard
                          image: %6$s
                          command: [bash, /job/pod.bash]
                          workingDir: /results
                          env:
                            - {name: LOOMBENCH_SHARD_COUNT, value: "%5$s"}
                            - name: LOOMBENCH_RUN_ID
                              valueFrom:
                                fieldRef: {fieldPath: "metadata.labels['batch.kubernetes.io/controller-uid']"}
                %7$s          # No CPU limit: throttling would be measured as the database's latency.
                          resources:
                            requests: {cpu: "1", memory: 2Gi}
                            limits: {memory: 2Gi}
                          securityContext:
                            allowPrivilegeEscalation: false
                            capabilities: {drop: [ALL]}
                          volumeMounts:
                            - {name: job, mountPath: /job, readOnly: true}
                            - {name: results, mountPath: /results}
                      volumes:
                        - name: job
                          configMap: {name: %2$s}
                        - name: results
                          persistentVolumeClaim: {claimName: %2$s}
                """.formatted(
                        secretHelp(job.config().secrets()),
                        name,
                        indent(job.config().yaml(), 4),
                        indent(script, 4),
                        Integer.toString(job.shards()),
                        Quoting.yaml(image),
                        indent(secretVariables(job.config().secrets()), 12));
    }

    private static String secretHelp(Set<String> secrets) {
        return secrets.isEmpty()
                ? ""
                : "#   kubectl create secret generic loombench --from-env-file=FILE   # its lines: "
                        + String.join("=..., ", secrets) + "=...\n";
    }

    private static String secretVariables(Set<String> secrets) {
        return secrets.stream()
                .map(Quoting::yaml)
                .map(name ->
                        "- name: " + name + "\n  valueFrom:\n    secretKeyRef: {name: loombench, key: " + name + "}\n")
                .collect(Collectors.joining());
    }

    private static String indent(String text, int spaces) {
        return text.indent(spaces).replaceAll("(?m)^ +$", "");
    }
}
