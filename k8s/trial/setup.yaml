# Before init: wait for MySQL and load the customers. After it: grant the services their rights on the tables.
apiVersion: batch/v1
kind: Job
metadata:
  name: init
spec:
  template:
    spec:
      initContainers:
        - name: wait
          image: mysql:8.4
          command: [sh, -c, "until mysqladmin ping --host=mysql --connect-timeout=3 --silent; do sleep 2; done"]
          securityContext:
            runAsUser: 999
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
        - name: customers
          image: custsync-cli
          command: [java, -cp, /app/cli.jar, dev.custsync.sandbox.customers.LoadCustomers]
          args: ["jdbc:mysql://mysql:3306/crm?createDatabaseIfNotExist=true", root, "100000"]
          env:
            - name: DB_PASSWORD
              valueFrom:
                secretKeyRef: {name: custsync-init, key: password}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      containers:
        - name: grants
          image: mysql:8.4
          # A grant on a table fails until init, which runs beside this container, has made the table.
          command: [sh, -c, "until mysql --host=mysql --user=root < /config/grants.sql; do sleep 2; done"]
          env:
            - name: MYSQL_PWD
              valueFrom:
                secretKeyRef: {name: custsync-init, key: password}
          volumeMounts:
            - {name: settings, mountPath: /config, readOnly: true}
          securityContext:
            runAsUser: 999
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
  activeDeadlineSeconds: 1800
